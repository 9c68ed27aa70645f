"""Fonts for users' names in scripts that matplotlib's own font lacks, such as Japanese."""

from contextlib import suppress
from functools import cache
from typing import NamedTuple

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

_USUAL = "DejaVu Sans"  # it comes with matplotlib, so that figures are the same everywhere
_REGULAR = 400  # the weight of a font that is neither light nor bold


class Fallback(NamedTuple):
    """The installed fonts that a figure needs, and the characters that no font has."""

    families: tuple[str, ...] = ()
    missing: str = ""


def add_fallbacks(figure: Figure) -> Fallback:
    """Give each text of the figure the installed fonts that have its rarer characters."""
    texts = [text for text in figure.findobj(Text) if _rare(text.get_text())]
    if not texts:
        return Fallback()
    fallback = _covering(_rare("".join(text.get_text() for text in texts)))
    for text in texts:
        text.set_fontfamily([_USUAL, *fallback.families, "sans-serif"])
    return fallback


def _rare(text: str) -> frozenset[str]:
    """The characters of the text that the usual font lacks."""
    usual = font_manager.get_font(font_manager.findfont(_USUAL))
    return frozenset(c for c in text if c.isprintable() and not usual.get_char_index(ord(c)))


@cache
def _covering(characters: frozenset[str]) -> Fallback:
    """Few fonts that have these characters between them, by a greedy set cover."""
    has: dict[str, set[str]] = {}
    for entry in _installed():
        with suppress(OSError, RuntimeError):  # a font may be damaged, or have been removed
            font = FT2Font(entry.fname, face_index=entry.index)
            has.setdefault(entry.name, {c for c in characters if font.get_char_index(ord(c))})
    families, left = [], set(characters)
    while has and has[best := max(has, key=lambda name: len(has[name] & left))] & left:
        families.append(best)
        left -= has[best]
    return Fallback(tuple(families), "".join(sorted(left)))


@cache
def _installed() -> list[font_manager.FontEntry]:
    """The installed fonts in order of preference: regular, upright and sans-serif ones first."""
    manager = font_manager.fontManager
    # matplotlib lists the fonts only on its first run, and so misses any installed since.
    for path in sorted({*font_manager.findSystemFonts()} - {e.fname for e in manager.ttflist}):
        with suppress(OSError, RuntimeError):  # such as a font of bitmaps
            manager.addfont(path)
    # A "last resort" font claims every character, and draws a box for it.
    real = [e for e in manager.ttflist if "lastresort" not in e.name.replace(" ", "").lower()]
    return sorted(
        real,
        key=lambda e: (e.weight != _REGULAR, e.style != "normal", "Sans" not in e.name, e.name),
    )
