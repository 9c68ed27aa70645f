"""Each whole figure of a problem, put together from its parts."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
lazy from matplotlib.figure import Figure

from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array
from separability.arithmetic.polynomials import Terms
from separability.arithmetic.signs import scaled
from separability.checker.fast import Certificate
from separability.figures import canvas, diagrams, plane, row_charts, space
from separability.figures.canvas import ORANGE
from separability.locales import Language
from separability.model.convention import Convention
from separability.model.neuron import Neuron
from separability.model.nonlinear.network import Network, float_sums
from separability.model.problems.problem import Problem
from separability.model.problems.recoded import Lifted, Recoded
from separability.model.proof import Proof
from separability.support.errors import InputError

type Painter = tuple[Callable[[Any], object], bool]
"""What draws on one pair of axes, and whether they must be 3D."""


def _as_figure(painter: Painter, ax: Any) -> Figure:
    """Draw one painter as a whole figure, on the caller's axes or on new ones."""
    draw, is_3d = painter
    return canvas.drawn(ax, draw, 3 if is_3d else 2, is_3d=is_3d)


def _plane_painter(problem: Problem, say: Language, draw: Callable[[Any], object]) -> Painter:
    """A painter that draws the points of a two-input problem, and then calls `draw`."""
    if problem.dimension != 2:
        raise InputError(f"this figure needs two inputs, and the problem has {problem.dimension}")

    def over_the_points(ax: Any) -> None:
        plane.points(ax, problem, say)
        draw(ax)

    return over_the_points, False


def in_plane(problem: Problem, say: Language, ax: Any, draw: Callable[[Any], object]) -> Figure:
    """A figure of a two-input problem's points, over which `draw` adds the rest."""
    return _as_figure(_plane_painter(problem, say, draw), ax)


def on_grid(problem: Problem, say: Language) -> Figure:
    """The numbered points alone, small, for a student to draw on."""

    def draw(ax: Any) -> None:
        plane.points(ax, problem, say)
        ax.grid(color="#dddddd")
        for row, at in zip(problem.rows.tolist(), canvas.floats(problem.points), strict=True):
            ax.annotate(problem.row_name(row), at, (7, 5), textcoords="offset points")

    return canvas.drawn(None, draw, size=(3.6, 3.4))


def _boundary_painter(problem: Problem, score: Callable[[Array], Array], say: Language) -> Painter:
    """A painter of the points and the decision boundary where `score` is 0, in 2D or 3D."""
    if problem.dimension == 3:
        return lambda ax: space.surface(ax, space.points(ax, problem, say), score, say), True
    return _plane_painter(problem, say, lambda ax: plane.regions(ax, score, say))


def verdict_caption(problem: Problem, answer: Certificate) -> str:
    """Which figure suits the answer, as the key of its caption."""
    if isinstance(answer, Neuron):
        return {2: "line", 3: "plane"}.get(problem.dimension, "scores")
    if problem.dimension in (2, 3):
        return "hulls" if problem.dimension == 2 else "crossing"
    square = problem.is_boolean and list(answer.multipliers.values()) == [1] * 4
    return "square" if square else "shares"


def _crossing_in_space(problem: Problem, proof: Proof, say: Language, ax: Any) -> None:
    space.points(ax, problem, say)
    space.crossing(ax, problem, proof, say)


def _verdict_painter(
    problem: Problem, answer: Certificate, say: Language, flat: bool = False
) -> Painter:
    """The painter that suits a neuron or a proof. With `flat`, a chart replaces a 3D view."""
    kind = verdict_caption(problem, answer)
    if isinstance(answer, Proof):
        if kind == "hulls":
            return _plane_painter(problem, say, lambda ax: plane.hulls(ax, problem, answer, say))
        if kind == "crossing" and not flat:
            return partial(_crossing_in_space, problem, answer, say), True
        chart = row_charts.proof_square if kind == "square" else row_charts.proof_rows
        return lambda ax: chart(ax, problem, answer, say), False
    if kind == "line":
        return _plane_painter(problem, say, lambda ax: plane.boundary(ax, answer, say))
    if kind == "plane" and not flat:
        return lambda ax: space.plane(ax, space.points(ax, problem, say), answer, say), True
    return lambda ax: row_charts.row_scores(ax, problem, answer, say), False


def verdict(problem: Problem, answer: Certificate, say: Language, ax: Any = None) -> Figure:
    """The figure of an answer: the neuron's decision boundary or scores, or the proof."""
    return _as_figure(
        _verdict_painter(problem, answer, say, flat=ax is not None and ax.name != "3d"), ax
    )


def curve(problem: Problem, terms: Terms, say: Language, ax: Any = None) -> Figure:
    """The figure of the points with the decision boundary of a polynomial."""
    top = max(map(abs, terms.values()))

    def score(x: Array) -> Array:
        return np.asarray(sum(c / top * x[:, m].prod(axis=1) for m, c in terms.items()))

    return _as_figure(_boundary_painter(problem, score, say), ax)


def margin(
    problem: Problem, neuron: Neuron, support: list[int], say: Language, ax: Any = None
) -> Figure:
    """The figure of a two-input neuron's margin and its support vectors."""
    return in_plane(problem, say, ax, lambda ax: plane.margin(ax, problem, neuron, support, say))


def before_and_after(lifted: Lifted, answer: Certificate, say: Language) -> Figure:
    """Panels of a feature map: the inputs, the features, and the boundary back in the inputs."""
    original, (after, is_3d) = lifted.original, _verdict_painter(lifted, answer, say)

    def named(ax: Any) -> None:
        after(ax)
        if original.is_boolean and lifted.dimension in (2, 3):
            canvas.name_rows(ax, lifted, canvas.floats(lifted))

    panels: dict[str, Painter] = {"after": (named, is_3d)}
    if original.dimension == 2:
        panels = {"before": _plane_painter(original, say, lambda ax: None)} | panels
    if original.dimension in (2, 3) and isinstance(answer, Neuron):
        floats = scaled(answer.plane)
        panels["back"] = _boundary_painter(
            original, lambda x: lifted.in_floats(x) @ floats[:-1] + floats[-1], say
        )

    def titled(key: str, draw: Callable[[Any], object], ax: Any) -> None:
        draw(ax)
        ax.set_title(say(f"figure.{key}"), fontsize=11)
        if ax.name == "3d":  # the layout leaves no room for its labels
            ax.set_box_aspect((1, 1, 1), zoom=0.8)

    painters: list[Painter] = [(partial(titled, key, draw), s) for key, (draw, s) in panels.items()]
    return canvas.side_by_side(painters, (3.9 + 1.9 * len(panels), 3.8))


def diagram(network: Network, convention: Convention, say: Language, ax: Any = None) -> Figure:
    """The figure of a network's units and connections."""
    size = diagrams.size_for(network)
    return canvas.drawn(ax, lambda ax: diagrams.draw(ax, network, convention, say), 3, size=size)


def regions(
    problem: Problem, network: Network, output: str, failing: Array, say: Language, ax: Any = None
) -> Figure:
    """The figure of where an output fires, with the hidden units' lines and the `failing` rows."""
    unit, lone = network[output], network.neuron(network[output])
    smooth = not any(u.kind.is_threshold or u.vetoes for u in network.units if u is not unit)

    def score(x: Array) -> Array:
        with np.errstate(all="ignore"):
            values = network.in_floats(x)
            lead = float_sums(unit, values, len(x)) - float(unit.kind.level)
        vetoed = sum((values[source] > 0 for source in unit.vetoes), np.zeros(len(x)))
        return np.where(vetoed, -1, lead)

    def in_two(ax: Any) -> None:
        plane.regions(ax, score, say, smooth and not unit.vetoes)
        plane.unit_lines(ax, network)

    if network.reads_inputs(unit) and not unit.vetoes:
        draw, is_3d = _verdict_painter(problem, lone, say)
    else:
        draw, is_3d = (
            _boundary_painter(problem, score, say)
            if problem.dimension == 3
            else _plane_painter(problem, say, in_two)
        )

    def marked(ax: Any) -> None:
        draw(ax)
        if problem.dimension in (2, 3):
            canvas.mark(ax, canvas.floats(problem.take(failing)), say("figure.failing"), ORANGE)

    return _as_figure((marked, is_3d), ax)


def has_hidden_space(network: Network, output: str) -> bool:
    """Whether the output has two or three sources, not all inputs, that can serve as axes."""
    unit = network[output]
    return len(unit.weights) in (2, 3) and not network.reads_inputs(unit) and not unit.vetoes


def hidden_space(
    problem: Problem, network: Network, output: str, say: Language, ax: Any = None
) -> Figure:
    """The rows as the output unit sees them, with its line or its plane."""
    if not has_hidden_space(network, output):
        raise InputError("this figure needs a network whose output reads two or three hidden units")
    sources = tuple(network[output].weights)
    values = network.evaluation(problem).values
    given = dict(zip(network.inputs, canvas.floats(problem.points).T, strict=True))
    x = np.column_stack([given[s] if s in given else list(map(float, values[s])) for s in sources])
    seen = Recoded(problem, Matrix(x), sources)
    draw, is_3d = _verdict_painter(seen, network.neuron(network[output]), say)

    def named(ax: Any) -> None:
        draw(ax)
        if problem.is_boolean:
            canvas.name_rows(ax, seen, x)
        for axis, column in zip(
            (getattr(ax, f"{c}axis") for c in "xyz"[: len(sources)]), x.T, strict=True
        ):
            if (column == np.rint(column)).all():
                axis.set_ticks(np.unique(column)[:9])

    return _as_figure((named, is_3d), ax)
