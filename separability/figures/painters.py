"""What draws one panel of a figure, whatever the number of inputs."""

from collections.abc import Callable
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from separability.arithmetic.numbers import Array
from separability.arithmetic.rows import Plane
from separability.arithmetic.signs import scaled
from separability.checker.fast import Certificate
from separability.figures import canvas, number_line, plane, row_charts, space
from separability.figures.canvas import ORANGE
from separability.locales import Language
from separability.model.neuron import Neuron
from separability.model.nonlinear.network import Network, float_sums
from separability.model.problems.problem import Problem
from separability.model.proof import Proof
from separability.support.errors import InputError

type Score = Callable[[Array], Array]
"""A function of rows of inputs, which is positive where a model fires."""

_CROSSED_UNITS = 24  # whose crossings set the view; their number grows as a power of this


class Painter(NamedTuple):
    """What draws on one pair of axes, and whether they must be 3D."""

    draw: Callable[[Any], object]
    is_3d: bool = False

    def then(self, more: Callable[[Any], object]) -> Painter:
        """The painter that draws the same, and then more."""
        return Painter(lambda ax: (self.draw(ax), more(ax)), self.is_3d)


def _geometry(inputs: int) -> Any:
    """The module that draws so many inputs."""
    if inputs not in (1, 2, 3):
        raise InputError(f"this figure needs one, two or three inputs, and there are {inputs}")
    return (number_line, plane, space)[inputs - 1]


def points(problem: Problem, say: Language) -> Painter:
    """A painter of the rows, on a number line, in the plane or in space."""
    geometry = _geometry(problem.dimension)
    return Painter(lambda ax: geometry.points(ax, problem, say), geometry is space)


def places(problem: Problem) -> Array:
    """Where `points` draws each row."""
    return number_line.places(problem) if problem.dimension == 1 else canvas.floats(problem.points)


def marked(
    painter: Painter, problem: Problem, rows: Array, label: str, colour: str = ORANGE
) -> Painter:
    """The painter with a square around each of these rows, if it draws them in their inputs."""
    if problem.dimension not in (1, 2, 3):
        return painter
    at = places(problem)[problem.rows.searchsorted(rows)]
    return painter.then(lambda ax: canvas.mark(ax, at, label, colour, among=len(problem)))


def verdict_caption(problem: Problem, answer: Certificate) -> str:
    """Which figure suits the answer, as the key of its caption."""
    if problem.dimension == 1:
        return "number_line"
    if isinstance(answer, Neuron):
        return {2: "line", 3: "plane"}.get(problem.dimension, "scores")
    if problem.dimension in (2, 3):
        return "hulls" if problem.dimension == 2 else "crossing"
    square = problem.is_boolean and list(answer.multipliers.values()) == [1] * 4
    return "square" if square else "shares"


def verdict(problem: Problem, answer: Certificate, say: Language, flat: bool = False) -> Painter:
    """The painter that suits a neuron or a proof. With `flat`, a chart replaces a 3D view."""
    kind = verdict_caption(problem, answer)
    if isinstance(answer, Proof):
        over = {"number_line": number_line.hulls, "hulls": plane.hulls}
        over |= {} if flat else {"crossing": space.crossing}
        if kind in over:
            return points(problem, say).then(lambda ax: over[kind](ax, problem, answer, say))
        chart = row_charts.proof_square if kind == "square" else row_charts.proof_rows
        return Painter(lambda ax: chart(ax, problem, answer, say))
    if kind == "number_line":
        return points(problem, say).then(lambda ax: number_line.threshold(ax, answer, say))
    if kind == "line":
        return points(problem, say).then(lambda ax: plane.boundary(ax, answer, say))
    if kind == "plane" and not flat:
        return Painter(lambda ax: space.points(ax, problem, say, answer), True)
    return Painter(lambda ax: row_charts.row_scores(ax, problem, answer, say))


def boundary(problem: Problem, score: Score, say: Language, smooth: bool = True) -> Painter:
    """A painter of the rows, and of the decision boundary on which `score` is 0."""
    painter, box = points(problem, say), space.view if problem.dimension == 3 else plane.view
    return painter.then(lambda ax: _draw_boundary(ax, box(problem), score, say, smooth))


def _draw_boundary(ax: Any, box: space.Box, score: Score, say: Language, smooth: bool) -> None:
    """Draw where the score is positive, or in space the surface on which it is 0."""
    if (inputs := len(box[0])) == 3:
        space.surface(ax, box, score, say)
    else:  # on a number line, the height does not count
        plane.regions(ax, lambda x: score(x[:, :inputs]), say, smooth)


def network_score(network: Network, output: str) -> Score:
    """The score of one of a network's outputs."""
    unit = network[output]

    def score(x: Array) -> Array:
        with np.errstate(all="ignore"):
            values = network.in_floats(x)
            lead = float_sums(unit, values, len(x)) - float(unit.kind.level)
        vetoed = sum((values[source] > 0 for source in unit.vetoes), np.zeros(len(x)))
        return np.where(vetoed, -1, lead)

    return score


def is_smooth(network: Network, output: str) -> bool:
    """Whether an output's score is continuous in the inputs."""
    return not any(u.vetoes or (u.kind.is_threshold and u.name != output) for u in network.units)


def regions(
    problem: Problem | None, network: Network, output: str, say: Language, most_lines: float
) -> Painter:
    """A painter of where an output fires, among the problem's rows if there is one.

    The first hidden layer's lines are drawn too, unless they are more than `most_lines`.
    """
    score, smooth = network_score(network, output), is_smooth(network, output)
    unit, inputs = network[output], len(network.inputs)
    if problem is None:
        geometry, box = _geometry(inputs), _around_crossings(network)
        painter = Painter(lambda ax: geometry.set_up(ax, network.inputs, box), geometry is space)
        painter = painter.then(lambda ax: _draw_boundary(ax, box, score, say, smooth))
    elif network.reads_inputs(unit) and not unit.vetoes:
        return verdict(problem, network.neuron(unit), say)
    else:
        painter = boundary(problem, score, say, smooth)
    lines = {
        name: number_line.upright(line) if inputs == 1 else line
        for name, line in _first_layer(network).items()
        if name not in network.outputs
    }
    if inputs == 3 or len(lines) > most_lines:
        return painter
    return painter.then(lambda ax: plane.unit_lines(ax, lines))


def _first_layer(network: Network) -> dict[str, Plane]:
    """The plane on which the sum is 0, for each unit that reads only inputs."""
    units = filter(network.reads_inputs, network.units)
    return {unit.name: Neuron(network.neuron(unit).weights, -unit.bias).plane for unit in units}


def _around_crossings(network: Network) -> space.Box:
    """A cube around the points where the first layer's planes cross.

    Planes that never meet in a point count by their nearest points to the origin.
    """
    inputs = len(network.inputs)
    planes = [scaled(each) for each in _first_layer(network).values()][:_CROSSED_UNITS]
    for count in range(inputs, 0, -1):
        systems = map(np.array, combinations(planes, count))
        solved = [np.linalg.lstsq(system[:, :-1], -system[:, -1]) for system in systems]
        if crossings := [point for point, _, rank, _ in solved if rank == count]:
            break
    x = np.clip(crossings or [np.zeros(inputs)], -1e300, 1e300)
    centre, size = (x.min(axis=0) + x.max(axis=0)) / 2, np.ptp(x, axis=0).max()
    # Crossings that differ only by rounding are one point, which has no size to go by.
    reach = 0.8 * size if size > 1e-9 * abs(x).max() else max(1, abs(centre).max())
    return centre - reach, centre + reach
