"""The look that all figures share. Only this module loads matplotlib as it is imported."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib.style
from matplotlib.figure import Figure

from separability.support.errors import InputError, quoted
from separability.support.saving import write_files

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
    """A matplotlib figure that shows in Jupyter without pyplot, and keeps its look."""

    def draw(self, renderer: Any) -> None:
        with styled():  # ticks are made only now
            super().draw(renderer)

    def _repr_png_(self) -> bytes:
        return render(self, "png", dpi=100)


@contextmanager
def styled() -> Iterator[None]:
    """Apply the figures' style over matplotlib's defaults, so that no matplotlibrc affects it."""
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def axes(ax: Any, size: tuple[float, float] = (5.4, 4.6), is_3d: bool = False) -> Any:
    """The caller's axes, or those of a new figure."""
    if ax is None:
        figure = Picture(size, layout="constrained")
        return figure.add_subplot(projection="3d" if is_3d else None)
    if is_3d and ax.name != "3d":
        raise InputError("this figure needs axes made with projection='3d'")
    return ax


def legend(ax: Any, columns: int = 2) -> None:
    """Add the legend below the axes, where it covers nothing."""
    if not (handles := ax.get_legend_handles_labels()[0]):
        return
    if isinstance(ax.figure, Picture) and len(ax.figure.axes) == 1:
        ax.figure.legend(handles=handles, loc="outside lower center", ncols=columns)
    else:
        ax.legend(loc="upper center", bbox_to_anchor=(0.5, -0.16), ncols=columns)


def render(figure: Figure, kind: str, dpi: int = 200) -> bytes:
    """A figure as the bytes of a PNG, SVG or PDF file, which are the same on every run."""
    if kind not in _NO_DATES:
        raise InputError(f"a figure cannot be saved as {quoted(kind)}; use .png, .svg or .pdf")
    buffer = io.BytesIO()
    with styled():
        figure.savefig(buffer, format=kind, dpi=dpi, metadata=_NO_DATES[kind])
    return buffer.getvalue()


def save(figure: Figure, path: Path) -> None:
    """Write a figure in the format that the path's suffix names."""
    write_files({path: render(figure, path.suffix.lower().lstrip("."))})
