"""Numbers as people write them: a decimal point or comma, and marks between thousands."""

import re
from collections.abc import Iterable

from separability.model.numbers import NUMBER

_SPACES = r"[ \xa0\u202f']"
_GROUPED = {
    mark: re.compile(
        rf"[-+−–]?[1-9][0-9]{{0,2}}(?:(?:{re.escape(other)}|{_SPACES})[0-9]{{3}})+"
        rf"(?:{re.escape(mark)}[0-9]*)?"
    )
    for mark, other in (".,", ",.")
}
_NUMBER_LIKE = re.compile(
    rf"[-+−–(]?[$€£]?\s?[-+−–]?[.,]?\d(?:[\d.,/]|{_SPACES}(?=\d))*(?:[eE][-+−]?\d+)?"
    r"(?:[-)]|\s?[%$€£°]|\s[^\W\d]{1,4}|[kcm]?[gm])?"
)


def looks_numeric(cell: str) -> bool:
    """True also of `12%`, `$5` and `3 kg`, which must be refused and not taken for categories."""
    return bool(_NUMBER_LIKE.fullmatch(cell))


def plain(cell: str, mark: str) -> str | None:
    """The cell with a point and no grouping, if it is a number under this decimal mark."""
    other = "," if mark == "." else "."
    if _GROUPED[mark].fullmatch(cell):
        cell = re.sub(_SPACES, "", cell.replace(other, ""))
    elif other in cell:
        return None
    cell = cell.replace(",", ".")
    return cell if NUMBER.fullmatch(cell) else None


def marks_shown(cells: Iterable[str]) -> set[str]:
    """The decimal marks that some cell proves: `1,5` proves a comma, but `1,500` nothing."""
    shown = set()
    for cell in cells:
        if len(fitting := [mark for mark in ".," if plain(cell, mark)]) == 1:
            shown.update(fitting)
    return shown
