"""What all figures draw in the same way: points, names and frames."""

import re
from collections.abc import Callable, Iterable
from colorsys import hsv_to_rgb
from typing import Any

import numpy as np
lazy from matplotlib.figure import Figure
lazy from mpl_toolkits.mplot3d import proj3d

from separability.arithmetic.numbers import Array, Number, approximate, brief
from separability.locales import Language
from separability.model.problems.points import Points
from separability.model.problems.problem import Problem
from separability.solver.sampling import spread
from separability.support.printing import printable
lazy from separability.figures import picture
lazy from separability.figures.fonts import add_fallbacks

BLUE = "#0072B2"
ORANGE = "#D55E00"
PALE_BLUE = "#cfe6f5"
GREY = "#777777"
_LINE_COLOURS = ("#009E73", "#AA3377", "#332288", "#999933", "#33BBEE", "#555555")
MOST_POINTS = 600  # of each class
FEW_POINTS = 16  # that can be drawn large, and named
_CROWD = 300  # points, past which they are drawn small
_PILE = 5  # points on one spot, from which their number is written
_PILE_RADIUS = 3  # typographic points, about a marker's
_PILE_REACH = 20  # and those within which a second pile's number would be written over the first
_PILE_CANDIDATES = 100  # points that are tried as the centre of one
_MOST_PILES = 8  # that are numbered: the corners of a cube
_POWER = "[a-z][0-9]+[⁰¹²³⁴⁵⁶⁷⁸⁹]*"
_LOWERED = str.maketrans("0123456789*-", "₀₁₂₃₄₅₆₇₈₉·−")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def drawn(ax: Any, draw: Callable[[Any], object], columns: int = 2, **shape: Any) -> Figure:
    """Draw on the caller's axes or on new ones, and add the legend."""
    with picture.styled():
        draw(ax := picture.axes(ax, **shape))
        picture.legend(ax, columns)
    figure: Figure = ax.figure
    add_fallbacks(figure)  # a caller's figure does not do so itself
    return figure


def side_by_side(
    panels: list[tuple[Callable[[Any], object], bool]],
    size: tuple[float, float],
    across: int = 0,
    widths: list[float] | None = None,
) -> Figure:
    """Draw panels in a grid, `across` to a row, with one shared legend.

    Each panel is a function that draws on its axes, and whether those must be 3D. The
    columns have equal widths, or else the given relative `widths`.
    """
    with picture.styled():
        figure, across = picture.Picture(size, layout="constrained"), across or len(panels)
        handles: dict[str, Any] = {}
        grid = figure.add_gridspec(len(panels) // across, across, width_ratios=widths)
        for k, (draw, is_3d) in enumerate(panels):
            ax = figure.add_subplot(grid[k], projection="3d" if is_3d else None)
            draw(ax)
            handles |= {str(h.get_label()): h for h in ax.get_legend_handles_labels()[0]}
        picture.legend_below(figure, list(handles.values()), 6)
    return figure


def short(value: Number) -> str:
    """A number as a short label, rounded if its digits would not fit."""
    text = brief(value, 7)
    return (f"{approximate(value):.3g}" if "…" in text else text).replace("-", "−")


def mark(ax: Any, x: Array, label: str, colour: str = "black", among: int = 0) -> None:
    """Highlight these points with squares. `among` many, those are smaller and hide no point."""
    count = max(len(x), among)
    size, width = (230, 1.6) if count <= FEW_POINTS else (90, 1.6) if count <= _CROWD else (36, 0.6)
    look = {"marker": "s", "facecolors": "none", "edgecolors": colour, "linewidths": width}
    if len(x):
        zorder = 6 if count <= _CROWD else 2
        ax.scatter(*x[:MOST_POINTS].T, s=size, zorder=zorder, label=label, **look)


def star(ax: Any, at: Iterable[Number | float], say: Language) -> None:
    """Draw a star at the point that the two classes' convex hulls share."""
    look = {"marker": "*", "c": "#F0E442", "edgecolors": "black"}
    ax.scatter(*map(float, at), s=240, zorder=7, label=say("figure.shared"), **look)


def name_rows(ax: Any, problem: Problem, x: Array) -> None:
    """Write each row's name beside its point, if they are few. Close points share a label."""
    if not 0 < len(x) <= FEW_POINTS or problem.noun != "row":
        return
    near, groups = 0.12 * np.ptp(x, axis=0) + 1e-12, dict[int, list[str]]()
    for i, row in enumerate(problem.rows.tolist()):
        twin = next((j for j in groups if (abs(x[i] - x[j]) <= near).all()), i)
        groups.setdefault(twin, []).append(problem.row_name(row))
    for i, names in groups.items():
        text = "\n".join(", ".join(names[k : k + 3]) for k in range(0, len(names), 3))
        if ax.name == "3d":
            ax.text(*x[i], f"{text}   ", ha="right", va="center", zorder=9)
        else:
            up = x[i, 1] > x[:, 1].mean()
            place = {"textcoords": "offset points", "ha": "center", "va": "bottom" if up else "top"}
            ax.annotate(text, x[i], (0, 10 if up else -10), zorder=8, **place)


def caption(name: str, most: int = 32) -> str:
    """A user's name as a label, with x1 written as x₁, and the feature x1^2 as x₁²."""
    name = re.sub(r"\^([0-9]+)(?![0-9.])", lambda power: power[1].translate(_RAISED), name)
    if re.fullmatch(rf"\(?{_POWER}([-+* ]+{_POWER})*\)?", name):
        name = name.translate(_LOWERED)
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


def scatter(
    ax: Any, problem: Problem, x: Array, fires: Array, say: Language, behind: Array | None = None
) -> None:
    """Draw the points, or a sample of many: black fires and white does not, as in the handouts.

    Where one class would cover the other, the point is half black and half white. That depends on
    the limits and the view of the axes, so set those first. Points `behind` a plane go under it.
    """
    size = 90 if len(x) <= FEW_POINTS else 28 if len(x) <= _CROWD else 12
    look = {"s": size, "edgecolors": "black", "linewidths": 0.9}
    look |= {"depthshade": False} if ax.name == "3d" else {}
    behind, classes = np.zeros(len(x), bool) if behind is None else behind, []
    for side, colour in ((True, "black"), (False, "white")):
        classes.append(shown := spread(rows := np.flatnonzero(fires == side), MOST_POINTS))
        label: str | None = side_label(problem, side, say)
        if len(shown) < len(rows):
            label = say("figure.sampled", label=label, shown=len(shown), total=len(rows))
        for layer, zorder in ((shown[~behind[shown]], 5), (shown[behind[shown]], 3)):
            if len(layer):
                ax.scatter(*x[layer].T, c=colour, zorder=zorder, label=label, **look)
                label = None
    black, white = (x[shown] for shown in classes)
    diameter = size**0.5
    covered = (_distances(ax, black, white) < diameter / 2).any(axis=1)
    if covered.any():
        halves = {"fillstyle": "left", "color": "black", "markerfacecoloralt": "white"}
        both = {"markersize": max(diameter, 5) + 1, "zorder": 5.5, "label": say("figure.both")}
        ax.plot(*black[covered].T, "o", **halves, **both)


def _projected(ax: Any, x: Array) -> Array:
    """Points in the two coordinates that the axes draw in, even if they are 3D."""
    if ax.name != "3d":
        return x
    return np.column_stack(proj3d.proj_transform(*x.T, ax.get_proj())[:2])


def _distances(ax: Any, these: Array, those: Array) -> Array:
    """How far each of these points is drawn from each of those, in typographic points."""
    ax.get_xlim()  # brings automatic limits up to date
    ax.apply_aspect()
    pixels = ax.transData.transform(_projected(ax, np.vstack([these, those])))
    places = (pixels[:, 0] + 1j * pixels[:, 1]) * 72 / ax.figure.dpi
    return np.asarray(abs(places[: len(these), None] - places[len(these) :]))


def count_piles(ax: Any, x: Array, fires: Array) -> None:
    """Write how many points of each class lie on one spot, where many do."""
    spots = x[spread(np.arange(len(x)), _PILE_CANDIDATES)]
    on_spot, left = _distances(ax, spots, x) < _PILE_RADIUS, np.ones(len(x), bool)
    places = _projected(ax, spots)
    look = {"textcoords": "offset points", "ha": "center", "va": "center", "fontsize": 9}
    look["bbox"] = {"boxstyle": "round", "facecolor": "white", "edgecolor": GREY}
    look["arrowprops"] = {"arrowstyle": "-", "color": GREY, "shrinkB": 4}
    for _ in range(_MOST_PILES):
        heights = (on_spot & left).sum(axis=1)
        if heights.max(initial=0) < _PILE:
            return
        pile = on_spot[top := heights.argmax()] & left
        left &= _distances(ax, spots[[top]], x)[0] > _PILE_REACH
        counts = {"●": (pile & fires).sum(), "○": (pile & ~fires).sum()}
        text = "   ".join(f"{sign} ×{count}" for sign, count in counts.items() if count)
        # Hidden units saturate at the edges, so the room is inside a plane and outside a cube.
        away = np.where(places[top] > (places.min(axis=0) + places.max(axis=0)) / 2, 1, -1)
        offset = away * (38, 18) if ax.name == "3d" else -away * (52, 26)
        ax.annotate(text, places[top], offset, zorder=9, **look)


def bounds(x: Array, pad: float = 0.12) -> tuple[Array, Array]:
    """The lower and upper corners of the points' bounding box, padded by a share of its size."""
    if not len(x):
        return np.zeros(x.shape[1]), np.ones(x.shape[1])
    low, high = x.min(axis=0), x.max(axis=0)
    room = np.where(high > low, high - low, np.maximum(1, abs(high))) * pad
    return low - room, high + room


def line_colours(count: int) -> list[Any]:
    """A colour for each of so many lines, none of them the boundary's or the failures'."""
    if count <= len(_LINE_COLOURS):
        return list(_LINE_COLOURS[:count])
    # Hues from yellow-green to magenta, which leave out orange, by turns darker and lighter.
    hues = np.linspace(0.2, 0.88, count)
    return [hsv_to_rgb(hue, 0.8, 0.8 if k % 2 else 0.45) for k, hue in enumerate(hues)]
