"""The look that all figures share, and their files."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.figure import Figure

from separability.arithmetic.numbers import Array
from separability.locales import Language
from separability.model.points import Points
from separability.model.table import Problem
from separability.solver.picking import spread
from separability.support.errors import InputError, quoted
from separability.support.printing import printable
from separability.support.saving import write_files

BLUE, ORANGE, PALE_BLUE, GREY = "#0072B2", "#D55E00", "#cfe6f5", "#777777"
MOST_POINTS = 600  # of each class

_STYLE: Any = {
    "font.size": 10,
    "text.parse_math": False,
    "svg.hashsalt": "separability",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "legend.fontsize": 9,
    "pdf.fonttype": 42,
}
_NO_DATES: dict[str, Any] = {
    "svg": dict.fromkeys(("Date", "Creator", "Format", "Type")),
    "pdf": {"CreationDate": None},
    "png": None,
}


class Picture(Figure):
    """A matplotlib figure that shows in Jupyter without pyplot."""

    def _repr_png_(self) -> bytes:
        return render(self, "png", dpi=100)


@contextmanager
def styled() -> Iterator[None]:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def axes(ax: Any, size: tuple[float, float] = (5.4, 4.6), solid: bool = False) -> Any:
    """The caller's axes, or those of a new figure."""
    if ax is None:
        figure = Picture(size, layout="constrained")
        return figure.add_subplot(projection="3d" if solid else None)
    if solid and ax.name != "3d":
        raise InputError("this figure needs axes made with projection='3d'")
    return ax


def legend(ax: Any, columns: int = 2) -> None:
    """Below the axes, where it covers nothing."""
    if not (handles := ax.get_legend_handles_labels()[0]):
        return
    if isinstance(ax.figure, Picture) and len(ax.figure.axes) == 1:
        ax.figure.legend(handles=handles, loc="outside lower center", ncols=columns)
    else:
        ax.legend(loc="upper center", bbox_to_anchor=(0.5, -0.16), ncols=columns)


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


def render(figure: Figure, kind: str, dpi: int = 160) -> bytes:
    """The same figure always gives the same bytes."""
    if kind not in _NO_DATES:
        raise InputError(f"a figure cannot be saved as {quoted(kind)}; use .png, .svg or .pdf")
    buffer = io.BytesIO()
    with styled():
        figure.savefig(buffer, format=kind, dpi=dpi, metadata=_NO_DATES[kind])
    return buffer.getvalue()


def save(figure: Figure, path: Path) -> None:
    write_files({path: render(figure, path.suffix.lower().lstrip("."))})
