"""One input: the points on a number line, with a threshold or with the rows of a proof.

The line lies at height 0 of ordinary axes, so a threshold is a vertical line of `plane`.
"""

from typing import Any

import numpy as np

from separability.arithmetic.numbers import Array, approximate
from separability.arithmetic.rows import Plane
from separability.figures import canvas, plane
from separability.figures.canvas import BLUE, GREY, ORANGE
from separability.locales import Language
from separability.model.neuron import Neuron
from separability.model.problems.problem import Problem
from separability.model.proof import Proof

SIZE = (5.4, 2.6)  # inches
# Heights, where the figure reaches from -1 to 1.
_APART = 0.18  # of each class from the line, when the points are too many to share it
_HULL = 0.6


def set_up(ax: Any, inputs: tuple[str, ...], box: tuple[Array, Array]) -> None:
    """Draw the number line, between these two ends."""
    ax.set(xlim=np.ravel(box), ylim=(-1, 1), yticks=(), xlabel=canvas.caption(inputs[0]))
    ax.spines["left"].set_visible(False)
    ax.axhline(0, color=GREY, linewidth=1, zorder=1)


def places(problem: Problem) -> Array:
    """Where each row is drawn: on the line, or just above or below it by its class."""
    apart = _APART * (len(problem) > canvas.FEW_POINTS)
    heights = np.where(problem.points.fires, apart, -apart)
    return np.column_stack([canvas.floats(problem.points), heights])


def points(ax: Any, problem: Problem, say: Language) -> None:
    """Draw a one-input problem's points on the number line."""
    set_up(ax, problem.inputs, plane.view(problem))
    if problem.is_boolean:
        ax.set_xticks(problem.levels)
    canvas.scatter(ax, problem, places(problem), problem.points.fires, say)


def upright(threshold: Plane) -> Plane:
    """A one-input neuron's weight and bias, as those of a vertical line."""
    return [threshold[0], 0, threshold[1]]


def threshold(ax: Any, neuron: Neuron, say: Language) -> None:
    """Draw the input at which a neuron starts to fire, and shade that side of it."""
    vertical = Neuron([*neuron.weights, 0], neuron.threshold, neuron.tie)
    plane.boundary(ax, vertical, say, "figure.threshold")


def hulls(ax: Any, problem: Problem, proof: Proof, say: Language) -> None:
    """Draw the interval that each class spans, the proof's rows, and a point in both intervals."""
    at, fires = places(problem), problem.points.fires
    for side, height, colour, line in ((True, _HULL, BLUE, "-"), (False, -_HULL, ORANGE, "--")):
        label = say("figure.hull", label=canvas.side_label(problem, side, say))
        if len(x := at[fires == side, 0]):
            look = {"color": colour, "linestyle": line, "marker": "|", "markersize": 9}
            ax.plot([x.min(), x.max()], [height, height], label=label, **look)
    canvas.mark(ax, at[problem.rows.searchsorted(proof.rows)], say("figure.used"))
    shared = approximate(proof.shared_point(problem, 1)[0])
    ax.plot([shared, shared], [-_HULL, _HULL], color=GREY, linestyle=":", zorder=2)
    canvas.star(ax, (shared, _HULL), say)
