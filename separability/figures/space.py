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
from separability.figures.canvas import BLUE, GREY, ORANGE
from separability.locales import Language
from separability.model.neuron import Neuron
from separability.model.problems.problem import Problem
from separability.model.proof import Proof

# Viewing angles, in degrees, from which no two corners of a cube overlap.
_ELEVATION = 18
_AZIMUTHS = tuple(angle - turn for turn in (0, 90) for angle in (-62, -28, -55, -35, -70, -20))
# How squarely a plane is seen: 0 shows it as a line, and 1 puts one class behind the other. Stems
# show each point's side, and so allow a fuller view.
_FACING, _FACING_WITH_STEMS = 0.25, 0.4
_TALLEST = 2.5  # times its height, to which a box may grow to hold a whole sheet of the plane
_ROOM = 0.14  # around the points' box, as a share of its size
_PLANE = "#56B4E9"  # pale blue, once it is translucent
_CORNERS = np.array(list(product((0, 1), repeat=3)))
_EDGES = [(a, b) for a, b in combinations(range(8), 2) if (a ^ b).bit_count() == 1]

type Box = tuple[Array, Array]  # the lowest corner and the highest


def set_up(ax: Any, inputs: tuple[str, ...], box: Box) -> None:
    """Name the axes after the inputs, and show this box with some room around it."""
    ax.computed_zorder = False
    ax.view_init(_ELEVATION, _AZIMUTHS[0])
    ax.set_box_aspect((1, 1, 1), zoom=0.88)
    ax.locator_params(nbins=3, min_n_ticks=2, steps=[1, 2, 5, 10])
    ax.tick_params(pad=0)
    ax.set(**dict(zip(("xlabel", "ylabel", "zlabel"), map(canvas.caption, inputs), strict=True)))
    room = (box[1] - box[0]) * _ROOM
    limits = zip(box[0] - room, box[1] + room, strict=True)
    ax.set(**dict(zip(("xlim", "ylim", "zlim"), limits, strict=True)))


def view(problem: Problem) -> Box:
    """The box that the rows lie in."""
    if problem.is_boolean:
        return np.full(3, float(problem.levels[0])), np.full(3, float(problem.levels[1]))
    return canvas.bounds(canvas.floats(problem.points), 0.05 if len(problem) > 8 else 0.15)


def points(ax: Any, problem: Problem, say: Language, neuron: Neuron | None = None) -> None:
    """Draw the rows, and any neuron's plane among them."""
    x, box, behind = canvas.floats(problem.points), view(problem), None
    plane = np.zeros(4) if neuron is None else scaled(neuron.plane)
    sheet = None if problem.is_boolean or len(x) > canvas.FEW_POINTS else _holding_sheet(box, plane)
    set_up(ax, problem.inputs, box := sheet or box)
    if problem.is_boolean:
        _draw_cube(ax, problem)
    if len(ring := _section(box, plane)):
        size = box[1] - box[0]
        normal = plane[:3] * (size / size.max())  # as it is drawn, where the box is a cube
        facing = _choose_view(ax, normal, _FACING_WITH_STEMS if sheet else _FACING)
        behind = np.sign(x @ plane[:3] + plane[3]) * facing < 0
        look = {"facecolor": (_PLANE, 0.4), "edgecolor": BLUE, "linewidth": 1.6, "zorder": 4}
        ax.add_collection3d(Poly3DCollection([ring], label=say("figure.plane"), **look))
        if sheet:
            _draw_stems(ax, x, plane, behind)
    canvas.scatter(ax, problem, x, problem.points.fires, say, behind)


def _heights(x: Array, plane: Array) -> Array:
    """The height of a plane above or below each of these points."""
    with np.errstate(all="ignore"):
        return np.asarray(-(x[:, :2] @ plane[:2] + plane[3]) / plane[2])


def _holding_sheet(box: Box, plane: Array) -> Box | None:
    """The box, made tall enough for the plane to cover all its floor, unless that is too steep."""
    corners = box[0] + _CORNERS * (box[1] - box[0])
    heights = np.append(_heights(corners, plane), corners[:, 2])
    if not (np.isfinite(heights).all() and np.ptp(heights) < _TALLEST * np.ptp(corners[:, 2])):
        return None
    return np.append(box[0][:2], heights.min()), np.append(box[1][:2], heights.max())


def _draw_cube(ax: Any, problem: Problem) -> None:
    """Draw the edges of a truth table's cube, and name its rows."""
    levels = problem.levels
    corners = np.array(levels)[_CORNERS]
    ax.add_collection3d(
        Line3DCollection(corners[np.array(_EDGES)], colors=GREY, linewidths=1), autolim=False
    )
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


def _draw_stems(ax: Any, x: Array, plane: Array, behind: Array) -> None:
    """Join each point to the plane, straight up or down, so that its side can be seen."""
    for point, height, is_behind in zip(x, _heights(x, plane), behind, strict=True):
        ends = np.transpose([point, [*point[:2], height]])
        look = {"color": "black", "linewidth": 1.2, "zorder": 2.5 if is_behind else 4.5}
        ax.plot(*ends, marker=".", markersize=5, **look)


def _section(box: Box, plane: Array) -> Array:
    """The vertices, in order, of the polygon in which a plane cuts the box."""
    scores = (box[0] + _CORNERS * (box[1] - box[0])) @ plane[:3] + plane[3]
    crossed = [(a, b) for a, b in _EDGES if (scores[a] > 0) != (scores[b] > 0)]
    if not crossed:
        return np.empty((0, 3))
    parts = [(a, b, scores[a] / (scores[a] - scores[b])) for a, b in crossed]
    unit = np.array([_CORNERS[a] + part * (_CORNERS[b] - _CORNERS[a]) for a, b, part in parts])
    flat = (centred := unit - unit.mean(axis=0)) @ np.linalg.svd(centred)[2][:2].T
    return np.asarray(box[0] + unit[np.argsort(np.arctan2(*flat.T))] * (box[1] - box[0]))


def _choose_view(ax: Any, normal: Array, wanted: float) -> float:
    """Turn the view so that its cosine with a plane's normal is near ±`wanted`, and return that."""
    elevation, azimuths = np.radians(_ELEVATION), np.radians(_AZIMUTHS)
    level = np.cos(azimuths) * normal[0] + np.sin(azimuths) * normal[1]
    facing = (np.cos(elevation) * level + np.sin(elevation) * normal[2]) / np.linalg.norm(normal)
    best = np.argmin(abs(abs(facing) - wanted).round(6))  # the first of equally good views
    ax.view_init(_ELEVATION, _AZIMUTHS[best])
    return float(facing[best])


def surface(ax: Any, box: Box, score: Callable[[Array], Array], say: Language) -> None:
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
