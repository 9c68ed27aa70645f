"""What all figures draw in the same way: points, names and frames."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from separability.arithmetic.numbers import Array
from separability.locales import Language
from separability.model.points import Points
from separability.model.problem import Problem
from separability.solver.picking import spread
from separability.support.printing import printable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

BLUE, ORANGE, PALE_BLUE, GREY = "#0072B2", "#D55E00", "#cfe6f5", "#777777"
MOST_POINTS = 600  # of each class


def drawn(ax: Any, draw: Callable[[Any], object], columns: int = 2, **shape: Any) -> "Figure":
    """Draw on the caller's axes or on new ones, and add the legend."""
    from separability.figures import picture

    with picture.styled():
        draw(ax := picture.axes(ax, **shape))
        picture.legend(ax, columns)
    figure: Figure = ax.figure
    return figure


def caption(name: str, most: int = 32) -> str:
    """A user's name as a label, with x1 written as x₁."""
    if re.fullmatch(r"[xwhy][0-9]+", name):
        return name.translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))
    return printable(name if len(name) <= most else name[: most - 1] + "…")


def side_label(problem: Problem, fires: bool, say: Language) -> str:
    name = problem.sides[fires]
    if problem.sides == ("0", "1"):
        return say("figure.output", value=name)
    return say("figure.side", name=caption(name, 24)) if name else say("problem.rest")


def floats(points: Points, rows: Any = slice(None)) -> Array:
    points.matrix.check_finite()
    return np.asarray(points.matrix.values[rows].astype(float).clip(-1e300, 1e300))


def scatter(ax: Any, problem: Problem, x: Array, fires: Array, say: Language) -> None:
    """Black fires and white does not, as in the handouts."""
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
    """A box around the points."""
    if not len(x):
        return np.zeros(x.shape[1]), np.ones(x.shape[1])
    low, high = x.min(axis=0), x.max(axis=0)
    room = np.where(high > low, high - low, np.maximum(1, abs(high))) * pad
    return low - room, high + room
