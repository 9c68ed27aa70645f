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
from separability.checker.fast import Certificate, failures, wrong_rows
from separability.figures import (
    canvas,
    diagrams,
    number_line,
    painters,
    plane,
    titles,
)
from separability.figures.canvas import GREY
from separability.figures.painters import Painter
from separability.locales import Language
from separability.model.convention import Convention
from separability.model.neuron import Neuron
from separability.model.nonlinear.feature_maps import expansion
from separability.model.nonlinear.network import Network
from separability.model.problems.problem import Problem
from separability.model.problems.recoded import KernelLifted, Lifted, Recoded
from separability.model.proof import Proof
from separability.support.errors import InputError
lazy from separability.figures import picture

verdict_caption = painters.verdict_caption

_FEW_LINES = 6  # of hidden units; more would hide the regions
_MAIN_PANEL = 1.9  # times as wide as the others
_BLOCK = 10**6  # values of features that are held at once; a kernel has one for each row
_TRACED = 200  # points along the curve that one input makes in feature space


def _as_figure(painter: Painter, ax: Any, inputs: int, title: str | None = None) -> Figure:
    """Draw a painter of so many inputs as a whole figure, on the caller's axes or on new ones."""
    draw, is_3d = painter.then(lambda ax: titles.put(ax, title))
    shape = {"size": number_line.SIZE} if inputs == 1 else {"is_3d": is_3d}
    return canvas.drawn(ax, draw, 3, **shape)


def in_plane(
    problem: Problem,
    say: Language,
    ax: Any,
    draw: Callable[[Any], object],
    title: str | None = None,
) -> Figure:
    """A figure of a two-input problem's points, over which `draw` adds the rest."""
    if problem.dimension != 2:
        raise InputError(f"this figure needs two inputs, and the problem has {problem.dimension}")
    return _as_figure(painters.points(problem, say).then(draw), ax, 2, title)


def neuron_title(problem: Problem, neuron: Neuron, say: Language) -> str:
    """The title of a figure of one neuron, with its errors."""
    errors = len(wrong_rows(problem.points, neuron))
    return titles.of_fit(say("figure.one_neuron"), errors, problem, say)


def on_grid(problem: Problem, say: Language) -> Figure:
    """The numbered points alone, small, for a student to draw on."""

    def draw(ax: Any) -> None:
        plane.points(ax, problem, say)
        ax.grid(color="#dddddd")
        for row, at in zip(problem.rows.tolist(), canvas.floats(problem.points), strict=True):
            ax.annotate(problem.row_name(row), at, (7, 5), textcoords="offset points")

    return canvas.drawn(None, draw, size=(3.6, 3.4))


def verdict(problem: Problem, answer: Certificate, say: Language, ax: Any = None) -> Figure:
    """The figure of an answer: the neuron's decision boundary or scores, or the proof."""
    painter = painters.verdict(problem, answer, say, flat=ax is not None and ax.name != "3d")
    title = neuron_title(problem, answer, say) if isinstance(answer, Neuron) else None
    return _as_figure(painter, ax, problem.dimension, title)


def _polynomial_score(terms: Terms) -> painters.Score:
    """A positive multiple of the polynomial, in floats."""
    top = max(map(abs, terms.values())) or 1

    @np.errstate(all="ignore")
    def score(x: Array) -> Array:
        return np.asarray(sum(c / top * x[:, m].prod(axis=1) for m, c in terms.items()))

    return score


def curve(problem: Problem, terms: Terms, say: Language, ax: Any = None) -> Figure:
    """The figure of the points with the decision boundary of a polynomial that separates them."""
    model = say("figure.polynomial", degree=max(map(len, terms)))
    title = titles.of_fit(model, 0, problem, say)
    return _as_figure(
        painters.boundary(problem, _polynomial_score(terms), say), ax, problem.dimension, title
    )


def margin(
    problem: Problem, neuron: Neuron, support: list[int], say: Language, ax: Any = None
) -> Figure:
    """The figure of a margin and its support vectors, in two inputs or in features of them."""
    if isinstance(problem, Lifted) and problem.dimension != 2 == problem.original.dimension:
        original, back = problem.original, _neuron_back(problem, neuron, np.arange(0), say)
        painter = painters.marked(back, original, original.rows[support], say("figure.support"))
        return _as_figure(painter, ax, 2, neuron_title(problem, neuron, say))
    return in_plane(
        problem,
        say,
        ax,
        lambda ax: plane.margin(ax, problem, neuron, support, say),
        neuron_title(problem, neuron, say),
    )


def before_and_after(lifted: Lifted, answer: Certificate, say: Language, note: str = "") -> Figure:
    """Panels of a feature map: the inputs, the features, and the boundary back in the inputs.

    The answer is a proof, or else a neuron, which may misclassify some rows. A `note` is a second
    line of the title.
    """
    original, panels = lifted.original, dict[str, Painter]()
    features_are_axes = lifted.dimension <= 3
    if original.dimension in (1, 2) and (features_are_axes or isinstance(answer, Proof)):
        panels["before"] = painters.points(original, say)
    panels["after"] = _in_features(lifted, answer, say)
    if isinstance(answer, Neuron):
        title, failing = neuron_title(lifted, answer, say), wrong_rows(lifted, answer)
        if original.dimension in (1, 2, 3):
            panels["back"] = _neuron_back(lifted, answer, failing, say)
    else:
        title = say("figure.not_separable", features=titles.features(lifted, say))
        if "before" in panels:
            used = original.rows[answer.rows]
            panels["before"] = painters.marked(
                panels["before"], original, used, say("figure.used"), "black"
            )
    main = "after" if features_are_axes or len(panels) == 1 else "back"
    widths = [_MAIN_PANEL if key == main else 1 for key in panels]
    titled: list[Any] = [
        painter.then(
            partial(_fit_panel, title=say(f"figure.{key}"), is_small=main in panels and key != main)
        )
        for key, painter in panels.items()
    ]
    figure = canvas.side_by_side(titled, (3.9 + 2 * len(panels), 4.6), widths=widths)
    with picture.styled():
        figure.suptitle(f"{title}\n{note}".strip())
    return figure


def _fit_panel(ax: Any, title: str, is_small: bool) -> None:
    """Title a panel of a feature map, and give it a shape that suits its place."""
    ax.set_title(title)
    if ax.name == "3d":  # the layout leaves no room for its labels
        ax.set_box_aspect((1, 1, 1), zoom=0.8 if is_small else 0.98)
    elif not len(ax.get_yticks()):  # a number line
        ax.set_box_aspect(0.4)
    elif is_small:
        ax.set_box_aspect(1)


def _in_features(lifted: Lifted, answer: Certificate, say: Language) -> Painter:
    """A painter of the rows in feature space, with the answer."""
    original, painter = lifted.original, painters.verdict(lifted, answer, say)
    if lifted.dimension not in (2, 3):
        return painter
    if original.is_boolean:
        return painter.then(lambda ax: canvas.name_rows(ax, lifted, canvas.floats(lifted)))
    if original.dimension == 1:
        x = canvas.floats(original.points)
        with np.errstate(all="ignore"):
            path = lifted.in_floats(np.linspace(x.min(axis=0), x.max(axis=0), _TRACED))
        return painter.then(lambda ax: ax.plot(*path.T, color=GREY, linewidth=1, zorder=1))
    return painter


def _neuron_back(lifted: Lifted, neuron: Neuron, failing: Array, say: Language) -> Painter:
    """A painter of the original inputs, with the boundary of a neuron on the features."""
    if not (isinstance(lifted, KernelLifted) and lifted.degree):
        weights = scaled(neuron.plane)
        return _back(lifted, lambda x: x @ weights[:-1] + weights[-1], failing, say)
    # A polynomial kernel's values are huge and nearly cancel, so they are added up exactly.
    original, terms = lifted.original, expansion(lifted, lifted.degree, neuron)
    painter = painters.boundary(original, _polynomial_score(terms), say)
    return painters.marked(painter, original, original.rows[failing], say("figure.failing"))


def _back(
    lifted: Lifted, score: painters.Score, failing: Array, say: Language, smooth: bool = True
) -> Painter:
    """A painter of the original inputs, with the boundary of a `score` of the features."""
    original = lifted.original

    def of_inputs(x: Array) -> Array:
        blocks = np.array_split(x, 1 + len(x) * lifted.dimension // _BLOCK)
        with np.errstate(all="ignore"):
            return np.concatenate([score(lifted.in_floats(block)) for block in blocks])

    painter = painters.boundary(original, of_inputs, say, smooth)
    return painters.marked(painter, original, original.rows[failing], say("figure.failing"))


def diagram(
    network: Network,
    convention: Convention,
    say: Language,
    ax: Any = None,
    title: str | None = None,
) -> Figure:
    """The figure of a network's units and connections."""

    def draw(ax: Any) -> None:
        diagrams.draw(ax, network, convention, say)
        titles.put(ax, title)

    return canvas.drawn(ax, draw, 3, size=diagrams.size_for(network))


def failing_rows(problem: Problem, network: Network, output: str) -> Array:
    """The rows that one output of a network misclassifies."""
    return np.asarray(problem.rows[failures(problem.points, network, output)])


def network_title(
    problem: Problem, network: Network, output: str, failing: Array, say: Language
) -> str:
    """The title of a figure of a network: its architecture, and how many rows are `failing`."""
    return titles.of_fit(titles.architecture(network, say, output), len(failing), problem, say)


def regions(
    problem: Problem,
    network: Network,
    output: str,
    failing: Array,
    say: Language,
    ax: Any = None,
    most_lines: float = _FEW_LINES,
) -> Figure:
    """The figure of where an output fires, with the hidden units' lines and the `failing` rows.

    A network on more than three features is drawn back in the inputs that they are made from.
    """
    title = network_title(problem, network, output, failing, say)
    if isinstance(problem, Lifted) and problem.original.dimension <= 3 < problem.dimension:
        score, smooth = painters.network_score(network, output), painters.is_smooth(network, output)
        painter = _back(problem, score, failing, say, smooth)
        return _as_figure(painter, ax, problem.original.dimension, title)
    painter = painters.regions(problem, network, output, say, most_lines)
    return _as_figure(
        painters.marked(painter, problem, failing, say("figure.failing")),
        ax,
        problem.dimension,
        title,
    )


def regions_alone(
    network: Network, say: Language, ax: Any = None, most_lines: float = _FEW_LINES
) -> Figure:
    """The figure of where a network's first output fires, with no rows."""
    output = network.outputs[0]
    painter = painters.regions(None, network, output, say, most_lines)
    return _as_figure(painter, ax, len(network.inputs), titles.architecture(network, say, output))


def has_hidden_space(network: Network, output: str) -> bool:
    """Whether the output has two or three sources, not all inputs, that can serve as axes."""
    unit = network[output]
    return len(unit.weights) in (2, 3) and not network.reads_inputs(unit) and not unit.vetoes


def hidden_space(
    problem: Problem, network: Network, output: str, say: Language, ax: Any = None
) -> Figure:
    """The rows as the output unit sees them, with its line or its plane, and those that fail."""
    if not has_hidden_space(network, output):
        raise InputError(
            "this figure needs a network whose output reads two or three hidden units; "
            "train one with --hidden 2, or hidden=2"
        )
    sources = tuple(network[output].weights)
    values = network.evaluation(problem).values
    given = dict(zip(network.inputs, canvas.floats(problem.points).T, strict=True))
    x = np.column_stack([given[s] if s in given else list(map(float, values[s])) for s in sources])
    seen, failing = Recoded(problem, Matrix(x), sources), failing_rows(problem, network, output)

    def annotate(ax: Any) -> None:
        if problem.is_boolean and len(problem) <= canvas.FEW_POINTS:
            canvas.name_rows(ax, seen, x)
        else:
            canvas.count_piles(ax, x, seen.fires)
        for letter, column in zip("xyz", x.T, strict=False):
            if (column == np.rint(column)).all():
                getattr(ax, f"{letter}axis").set_ticks(np.unique(column)[:9])

    painter = painters.verdict(seen, network.neuron(network[output]), say).then(annotate)
    painter = painters.marked(
        painter, seen, problem.rows.searchsorted(failing), say("figure.failing")
    )
    return _as_figure(
        painter, ax, len(sources), network_title(problem, network, output, failing, say)
    )
