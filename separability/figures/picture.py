"""The look that all figures share, and their files. Importing this module loads matplotlib."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib.style
from matplotlib.figure import Figure

from separability.figures.fonts import add_fallbacks
from separability.support.errors import InputError, quoted
from separability.support.saving import write_files

_STYLE: Any = {
    "font.size": 10,
    "text.parse_math": False,
    "svg.hashsalt": "separability",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 11,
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
        formats: Any = {key: matplotlib.rcParams[key] for key in ("svg.fonttype", "pdf.fonttype")}
        with styled(), matplotlib.rc_context(formats):  # ticks are made only now
            add_fallbacks(self)
            super().draw(renderer)

    def _repr_png_(self) -> bytes:
        return render(self, "png", dpi=100)


@contextmanager
def styled() -> Iterator[None]:
    """Apply the figures' style over matplotlib's defaults, so that no matplotlibrc affects it."""
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings(
            "ignore", "Glyph .* missing"
        )  # `render` says so once, and what to do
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
        legend_below(ax.figure, handles, columns)
    else:
        ax.legend(loc="upper center", bbox_to_anchor=(0.5, -0.16), ncols=columns)


def legend_below(figure: Figure, handles: list[Any], columns: int) -> None:
    """Add a legend below the whole figure, in fewer columns if so many are too wide."""
    for count in range(columns, 0, -1):
        made = figure.legend(handles=handles, loc="outside lower center", ncols=count)
        if count == 1 or made.get_window_extent().width < figure.bbox.width:
            return
        made.remove()


def render(figure: Figure, kind: str, dpi: int = 200) -> bytes:
    """A figure as the bytes of a PNG, SVG or PDF file, which are the same on every run."""
    if kind not in _NO_DATES:
        raise InputError(f"a figure cannot be saved as {quoted(kind)}; use .png, .svg or .pdf")
    buffer, fallback = io.BytesIO(), add_fallbacks(figure)
    if fallback.missing:
        warnings.warn(
            f"no installed font has {quoted(fallback.missing)}, so PNG and PDF files show boxes "
            "in their place; install a font for that script, such as one of the Noto fonts",
            stacklevel=2,
        )
    settings: Any = {}
    if fallback.families:
        settings["pdf.fonttype"] = 3  # type 42 is for TrueType outlines, and a fallback may be CFF
    if fallback.missing:
        settings["svg.fonttype"] = "none"  # as text, for the reader's browser to find a font
    with styled(), matplotlib.rc_context(settings):
        figure.savefig(buffer, format=kind, dpi=dpi, metadata=_NO_DATES[kind])
    return buffer.getvalue()


def save(figure: Figure, path: Path) -> None:
    """Write a figure in the format that the path's suffix names."""
    write_files({path: render(figure, path.suffix.lower().lstrip("."))})
