"""Two inputs: the points, the boundary or the hulls that meet, and a network's regions."""

from collections.abc import Callable
from typing import Any

import numpy as np
lazy from scipy.spatial import ConvexHull, QhullError

from separability.arithmetic.numbers import Array, approximate
from separability.arithmetic.rows import Plane
from separability.arithmetic.signs import scaled
from separability.figures import canvas
from separability.figures.canvas import BLUE, ORANGE, PALE_BLUE
from separability.locales import Language
from separability.model.neuron import Neuron
from separability.model.problems.problem import Problem
from separability.model.proof import Proof

_MOST_NAMED_LINES = 12  # that a legend has room for


def view(problem: Problem) -> tuple[Array, Array]:
    """The lower left corner of a figure of the problem, and the upper right."""
    if problem.is_boolean:
        return canvas.bounds(np.array([problem.levels] * problem.dimension).T, 0.4)
    return canvas.bounds(canvas.floats(problem.points), 0.3 if len(problem) <= 8 else 0.12)


def is_in_view(problem: Problem, plane: Plane) -> bool:
    """Whether a neuron's decision boundary crosses the figure of the problem."""
    low, high = view(problem)
    return bool(len(clipped(box_corners(low, high), scaled(plane))[1]))


def set_up(ax: Any, inputs: tuple[str, ...], box: tuple[Array, Array]) -> None:
    """Name the axes after the inputs, and show the box between these two corners."""
    low, high = box
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    ax.set(xlabel=canvas.caption(inputs[0]), ylabel=canvas.caption(inputs[1]))


def points(ax: Any, problem: Problem, say: Language) -> None:
    """Draw a two-input problem's points, and set the limits and labels of the axes."""
    set_up(ax, problem.inputs, view(problem))
    if problem.is_boolean:
        ax.set(xticks=problem.levels, yticks=problem.levels, aspect="equal")
    canvas.scatter(ax, problem, canvas.floats(problem.points), problem.points.fires, say)


def box_corners(low: Array, high: Array) -> Array:
    """The four corners of a rectangle, in order around it."""
    return np.array([low, (high[0], low[1]), high, (low[0], high[1])])


def clipped(corners: Array, plane: Array) -> tuple[Array, Array]:
    """The part of a convex polygon where the plane is positive, and the ends of the cut."""
    scores, region, ends = corners @ plane[:2] + plane[2], [], []
    for i in range(len(corners)):
        if (scores[i - 1] > 0) != (scores[i] > 0):
            part = scores[i - 1] / (scores[i - 1] - scores[i])
            ends.append(corners[i - 1] + part * (corners[i] - corners[i - 1]))
            region.append(ends[-1])
        if scores[i] > 0:
            region.append(corners[i])
    return np.reshape(region, (-1, 2)), np.reshape(ends, (-1, 2))


def frame(ax: Any) -> Array:
    """The four corners of the area that the axes show."""
    return box_corners(*np.array([ax.get_xlim(), ax.get_ylim()]).T)


def cut(ax: Any, plane: Plane) -> tuple[Array, Array]:
    """The part of the axes where a neuron fires, and the two ends of its line."""
    return clipped(frame(ax), scaled(plane))


def boundary(ax: Any, neuron: Neuron, say: Language, label: str = "figure.boundary") -> None:
    """Draw a neuron's decision boundary, and shade the side on which it fires."""
    region, ends = cut(ax, neuron.plane)
    if neuron.tie == "fires" and not any(neuron.plane):
        region = frame(ax)
    if len(ends):
        ax.plot(*ends.T, color=BLUE, linewidth=2, label=say(label), zorder=4)
    elif any(neuron.weights):
        ax.plot([], [], " ", label=say("figure.out_of_view"))
    if len(region):
        ax.fill(*region.T, color=PALE_BLUE, linewidth=0, zorder=0, label=say("figure.fires"))


def hulls(ax: Any, problem: Problem, proof: Proof, say: Language) -> None:
    """Draw both classes' convex hulls, the proof's rows, and a point that the hulls share."""
    x, fires = canvas.floats(problem.points), problem.points.fires
    for side, colour, line, hatch in ((True, BLUE, "-", "//"), (False, ORANGE, "--", "\\\\")):
        label = say("figure.hull", label=canvas.side_label(problem, side, say))
        ring = _hull(x[fires == side])
        ax.fill(*ring.T, fill=False, hatch=hatch, edgecolor=colour, linewidth=0, alpha=0.25)
        outline = np.vstack([ring, ring[:1]]) if len(ring) > 2 else ring
        ax.plot(*outline.T, color=colour, linestyle=line, label=label)
    canvas.mark(ax, canvas.floats(problem.take(np.array(proof.rows))), say("figure.used"))
    canvas.star(ax, map(approximate, proof.shared_point(problem, 2)), say)


def margin(ax: Any, problem: Problem, neuron: Neuron, support: list[int], say: Language) -> None:
    """Draw the decision boundary, and the margin's two edges through the support vectors."""
    boundary(ax, neuron, say)
    level = neuron.total(problem.point(support[0])) - neuron.threshold
    for side, label in ((1, say("figure.margin")), (-1, None)):
        edge = Neuron(neuron.weights, neuron.threshold + side * level)
        ax.plot(*cut(ax, edge.plane)[1].T, color=BLUE, linestyle=":", label=label)
    canvas.mark(ax, canvas.floats(problem.take(np.array(support))), say("figure.support"), ORANGE)
    if 0.2 < np.divide(*np.ptp(frame(ax), axis=0)) < 5:
        ax.set_aspect("equal")  # so that the margin looks square to the line


def _hull(x: Array) -> Array:
    """The vertices of the points' convex hull in order, or its two ends if they are collinear."""
    low, high = canvas.bounds(x)
    try:
        return np.asarray(x[ConvexHull((x - low) / (high - low)).vertices])
    except QhullError:  # the points are in line
        return np.asarray(x[np.lexsort(x.T)[[0, -1]]])


def _mesh(ax: Any, size: int) -> tuple[Array, ...]:
    """A grid of `size` by `size` points over the area that the axes show."""
    limits = ax.get_xlim(), ax.get_ylim()
    return np.meshgrid(*(np.linspace(low, high, size) for low, high in limits))


def regions(ax: Any, score: Callable[[Array], Array], say: Language, smooth: bool = True) -> None:
    """Shade where the score is positive. Where it is `smooth`, its zeros form a boundary."""
    u, v = _mesh(ax, 200 if smooth else 400)
    values = np.nan_to_num(score(np.column_stack([u.ravel(), v.ravel()]))).reshape(u.shape)
    if values.max() > 0:
        shown = values if smooth else np.where(values > 0, 1, -1)
        ax.contourf(u, v, shown, levels=[0, np.inf], colors=[PALE_BLUE], zorder=0)
        ax.fill([], [], color=PALE_BLUE, label=say("figure.fires"))
    if smooth and values.min() < 0 < values.max():
        ax.contour(u, v, values, levels=[0], colors=[BLUE], linewidths=2)
        ax.plot([], [], color=BLUE, linewidth=2, label=say("figure.boundary"))


def unit_lines(ax: Any, lines: dict[str, Plane]) -> None:
    """Draw these hidden units' lines, each in a colour of its own. A few are also named."""
    colours = canvas.line_colours(len(lines))
    for k, (name, line) in enumerate(lines.items()):
        style = {"color": colours[k], "linestyle": ("--", "-.", ":")[k % 3], "linewidth": 1.8}
        label = canvas.caption(name) if len(lines) <= _MOST_NAMED_LINES else None
        if len(ends := cut(ax, line)[1]):
            ax.plot(*ends.T, label=label, **style)
