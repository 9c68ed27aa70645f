"""What all figures draw in the same way: points, names and frames."""

import re
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
lazy from matplotlib.figure import Figure

from separability.arithmetic.numbers import Array, Number, approximate, brief
from separability.locales import Language
from separability.model.problems.points import Points
from separability.model.problems.problem import Problem
from separability.solver.sampling import spread
from separability.support.printing import printable
lazy from separability.figures import picture

BLUE = "#0072B2"
ORANGE = "#D55E00"
PALE_BLUE = "#cfe6f5"
GREY = "#777777"
MOST_POINTS = 600  # of each class


def drawn(ax: Any, draw: Callable[[Any], object], columns: int = 2, **shape: Any) -> Figure:
    """Draw on the caller's axes or on new ones, and add the legend."""
    with picture.styled():
        draw(ax := picture.axes(ax, **shape))
        picture.legend(ax, columns)
    figure: Figure = ax.figure
    return figure


def side_by_side(
    panels: list[tuple[Callable[[Any], object], bool]], size: tuple[float, float], across: int = 0
) -> Figure:
    """Draw panels in a grid, `across` to a row, with one shared legend.

    Each panel is a function that draws on its axes, and whether those must be 3D.
    """
    with picture.styled():
        figure, across = picture.Picture(size, layout="constrained"), across or len(panels)
        handles: dict[str, Any] = {}
        for k, (draw, is_3d) in enumerate(panels, 1):
            ax = figure.add_subplot(
                len(panels) // across, across, k, projection="3d" if is_3d else None
            )
            draw(ax)
            handles |= {str(h.get_label()): h for h in ax.get_legend_handles_labels()[0]}
        figure.legend(handles.values(), handles, loc="outside lower center", ncols=5)
    return figure


def short(value: Number) -> str:
    """A number as a short label, rounded if its digits would not fit."""
    text = brief(value, 7)
    return (f"{approximate(value):.3g}" if "…" in text else text).replace("-", "−")


def mark(ax: Any, x: Array, label: str, colour: str = "black") -> None:
    """Highlight these points, by drawing a square around each."""
    if len(x):
        look = {"marker": "s", "facecolors": "none", "edgecolors": colour, "linewidths": 1.6}
        ax.scatter(*x[:MOST_POINTS].T, s=230 if len(x) <= 16 else 90, zorder=6, label=label, **look)


def star(ax: Any, at: Iterable[Number | float], say: Language) -> None:
    """Draw a star at the point that the two classes' convex hulls share."""
    look = {"marker": "*", "c": "#F0E442", "edgecolors": "black"}
    ax.scatter(*map(float, at), s=240, zorder=7, label=say("figure.shared"), **look)


def name_rows(ax: Any, problem: Problem, x: Array) -> None:
    """Write each row's name beside its point, if they are few. Close points share a label."""
    if not 0 < len(x) <= 16 or problem.noun != "row":
        return
    near, groups = 0.12 * np.ptp(x, axis=0) + 1e-12, dict[int, list[str]]()
    for i, row in enumerate(problem.rows.tolist()):
        twin = next((j for j in groups if (abs(x[i] - x[j]) <= near).all()), i)
        groups.setdefault(twin, []).append(problem.row_name(row))
    for i, names in groups.items():
        text = "\n".join(", ".join(names[k : k + 3]) for k in range(0, len(names), 3))
        if ax.name == "3d":
            ax.text(*x[i], f"{text}\n", ha="center", va="bottom", fontsize=9, zorder=9)
        else:
            up = x[i, 1] > x[:, 1].mean()
            place = {"textcoords": "offset points", "ha": "center", "va": "bottom" if up else "top"}
            ax.annotate(text, x[i], (0, 10 if up else -10), zorder=8, **place)


def caption(name: str, most: int = 32) -> str:
    """A user's name as a label, with x1 written as x₁."""
    if re.fullmatch(r"[a-z][0-9]+", name):
        return name.translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))
    return printable(name if len(name) <= most else name[: most - 1] + "…")


def side_label(problem: Problem, fires: bool, say: Language) -> str:
    """The legend's name for the class that fires, or for the other."""
    name = problem.sides[fires]
    if problem.sides == ("0", "1"):
        return say("figure.output", value=name)
    return say("figure.side", name=caption(name, 24)) if name else say("problem.rest")


def floats(points: Points, rows: Any = slice(None)) -> Array:
    """The coordinates of these rows as floats, clipped to a range that can be drawn."""
    points.matrix.check_finite()
    return np.asarray(points.matrix.values[rows].astype(float).clip(-1e300, 1e300))


def scatter(ax: Any, problem: Problem, x: Array, fires: Array, say: Language) -> None:
    """Draw the points, or a sample of many: black fires and white does not, as in the handouts."""
    size = 90 if len(x) <= 16 else 28 if len(x) <= 300 else 12
    extra = {"depthshade": False} if ax.name == "3d" else {}
    for side in (True, False):
        shown = spread(rows := np.flatnonzero(fires == side), MOST_POINTS)
        label = side_label(problem, side, say)
        if len(shown) < len(rows):
            label = say("figure.sampled", label=label, shown=len(shown), total=len(rows))
        if len(shown):
            colours = {"c": "black" if side else "white", "edgecolors": "black"}
            ax.scatter(
                *x[shown].T, s=size, linewidths=0.9, zorder=5, label=label, **colours, **extra
            )


def bounds(x: Array, pad: float = 0.12) -> tuple[Array, Array]:
    """The lower and upper corners of the points' bounding box, padded by a share of its size."""
    if not len(x):
        return np.zeros(x.shape[1]), np.ones(x.shape[1])
    low, high = x.min(axis=0), x.max(axis=0)
    room = np.where(high > low, high - low, np.maximum(1, abs(high))) * pad
    return low - room, high + room
