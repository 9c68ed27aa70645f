"""Three inputs: the cube, with a plane or a curved surface through it."""

from collections.abc import Callable
from itertools import combinations, product
from typing import Any

import numpy as np
lazy from contourpy import contour_generator
lazy from mpl_toolkits.mplot3d.art3d import Line3DCollection, Poly3DCollection

from separability.arithmetic.numbers import Array, approximate
from separability.arithmetic.signs import scaled
from separability.figures import canvas
from separability.figures.canvas import BLUE, GREY, ORANGE, PALE_BLUE
from separability.locales import Language
from separability.model.neuron import Neuron
from separability.model.problems.problem import Problem
from separability.model.proof import Proof

# Viewing angles, in degrees, from which no two corners of a cube overlap.
_ELEVATION = 18
_AZIMUTHS = (-62, -28, -118, -152)
_FACING = 0.2  # 0 would show a plane as a line, and 1 would put half the points behind it
_CORNERS = np.array(list(product((0, 1), repeat=3)))
_EDGES = [(a, b) for a, b in combinations(range(8), 2) if (a ^ b).bit_count() == 1]


def points(ax: Any, problem: Problem, say: Language) -> tuple[Array, Array]:
    """Draw the rows, and return the box that they lie in."""
    x = canvas.floats(problem.points)
    ax.computed_zorder = False
    ax.view_init(_ELEVATION, _AZIMUTHS[0])
    ax.set_box_aspect((1, 1, 1), zoom=0.88)
    ax.locator_params(nbins=3, min_n_ticks=2, steps=[1, 2, 5, 10])
    ax.tick_params(pad=0)
    names = map(canvas.caption, problem.inputs)
    ax.set(**dict(zip(("xlabel", "ylabel", "zlabel"), names, strict=True)))
    box = canvas.bounds(x, 0.05 if len(x) > 8 else 0.1)
    if problem.is_boolean:
        levels = problem.levels
        box = np.full(3, float(levels[0])), np.full(3, float(levels[1]))
        corners = np.array(levels)[_CORNERS]
        ax.add_collection3d(Line3DCollection(corners[np.array(_EDGES)], colors=GREY, linewidths=1))
        ax.set(xticks=levels, yticks=levels, zticks=levels)
        ax.grid(False)
        for axis in (ax.xaxis, ax.yaxis, ax.zaxis):
            axis.pane.set_visible(False)
        for row in problem.rows.tolist():
            *at, height = problem.point(row)
            place = {"ha": "center", "va": "center", "fontsize": 9, "zorder": 9}
            place["bbox"] = {"facecolor": "white", "edgecolor": "none", "pad": 0.6}
            lift = (0.13 if height > 0 else -0.14) * (levels[1] - levels[0])
            ax.text(*at, height + lift, problem.row_name(row), **place)
    room = (box[1] - box[0]) * 0.14
    limits = zip(box[0] - room, box[1] + room, strict=True)
    ax.set(**dict(zip(("xlim", "ylim", "zlim"), limits, strict=True)))
    canvas.scatter(ax, problem, x, problem.points.fires, say)
    return box


def plane(ax: Any, box: tuple[Array, Array], neuron: Neuron, say: Language) -> None:
    """Draw the polygon in which a neuron's plane cuts the box, and turn the view to suit it."""
    corners, floats = box[0] + _CORNERS * (box[1] - box[0]), scaled(neuron.plane)
    scores = corners @ floats[:3] + floats[3]
    crossed = [(a, b) for a, b in _EDGES if (scores[a] > 0) != (scores[b] > 0)]
    if not crossed:
        return
    parts = [(a, b, scores[a] / (scores[a] - scores[b])) for a, b in crossed]
    unit = np.array([_CORNERS[a] + part * (_CORNERS[b] - _CORNERS[a]) for a, b, part in parts])
    flat = (centred := unit - unit.mean(axis=0)) @ np.linalg.svd(centred)[2][:2].T
    ring = box[0] + unit[np.argsort(np.arctan2(*flat.T))] * (box[1] - box[0])
    _choose_view(ax, floats[:3] * (box[1] - box[0]) / (box[1] - box[0]).max())
    look = {"facecolor": PALE_BLUE, "edgecolor": BLUE, "alpha": 0.75, "linewidth": 1.6}
    ax.add_collection3d(Poly3DCollection([ring], label=say("figure.plane"), zorder=2, **look))


def _choose_view(ax: Any, normal: Array) -> None:
    """View a plane from a little off its edge, which shows the points on each side of it."""
    elevation, azimuths = np.radians(_ELEVATION), np.radians(_AZIMUTHS)
    level = np.cos(azimuths) * normal[0] + np.sin(azimuths) * normal[1]
    facing = (np.cos(elevation) * level + np.sin(elevation) * normal[2]) / np.linalg.norm(normal)
    ax.view_init(_ELEVATION, _AZIMUTHS[np.argmin(abs(abs(facing) - _FACING))])


def surface(
    ax: Any, box: tuple[Array, Array], score: Callable[[Array], Array], say: Language
) -> None:
    """Draw the surface on which the score is 0, as a mesh of its slices along each axis."""
    u, v = np.meshgrid(np.linspace(0, 1, 60), np.linspace(0, 1, 60))
    curves = []
    for axis, level in product(range(3), np.linspace(0, 1, 15)):
        grid = np.insert(np.column_stack([u.ravel(), v.ravel()]), axis, level, axis=1)
        values = score(box[0] + grid * (box[1] - box[0])).reshape(u.shape)
        for line in contour_generator(u, v, values).lines(0):
            curves.append(
                box[0] + np.insert(np.array(line), axis, level, axis=1) * (box[1] - box[0])
            )
    if curves:
        ax.add_collection3d(
            Line3DCollection(curves, colors=BLUE, linewidths=0.6, alpha=0.8), autolim=False
        )
    ax.plot([], [], [], color=BLUE, label=say("figure.surface"))


def crossing(ax: Any, problem: Problem, proof: Proof, say: Language) -> None:
    """Join the proof's rows of each class, and star the point where their convex hulls meet."""
    for side, colour, line in ((True, BLUE, "-"), (False, ORANGE, "--")):
        rows = [row for row in proof.rows if problem.label(row) == side]
        label: str | None = say("figure.joined", label=canvas.side_label(problem, side, say))
        for ends in combinations(canvas.floats(problem.take(np.array(rows))), 2):
            ax.plot(*np.transpose(ends), color=colour, linestyle=line, linewidth=2.5, label=label)
            label = None
    canvas.star(ax, map(approximate, proof.shared_point(problem, 3)), say)
