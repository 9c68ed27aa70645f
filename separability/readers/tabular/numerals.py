"""Numbers as people write them: a decimal point or comma, marks between thousands, a unit."""

import re
from collections.abc import Iterable

from separability.arithmetic.numbers import NUMBER
from separability.readers.quantities import WITH_UNIT, is_date, is_measurement
from separability.support.errors import InputError, quoted

_SPACES = r"[ \xa0\u202f']"
_GROUPED = {
    mark: re.compile(
        rf"[-+−–]?[1-9][0-9]{{0,2}}(?:(?:{re.escape(other)}|{_SPACES})[0-9]{{3}})+"
        rf"(?:{re.escape(mark)}[0-9]*)?"
    )
    for mark, other in (".,", ",.")
}
# These are the delimiters of locales where a point may stand between thousands.
DOUBTFUL_POINT = ";\t"


def plain(cell: str, mark: str) -> str | None:
    """The cell with a point and no grouping, if it is a number under this decimal mark."""
    other = "," if mark == "." else "."
    if _GROUPED[mark].fullmatch(cell):
        cell = re.sub(_SPACES, "", cell.replace(other, ""))
    elif other in cell:
        return None
    cell = cell.replace(",", ".")
    return cell if NUMBER.fullmatch(cell) else None


def is_number(cell: str) -> bool:
    """Whether the cell is a number under either decimal mark."""
    return bool(plain(cell, ".") or plain(cell, ","))


def split_unit(cell: str) -> tuple[str, str]:
    """Split a cell into its number and its known unit, if any: `-$5` gives `-5` and `$`."""
    if len(cell) < 100 and (match := WITH_UNIT.fullmatch(cell)):
        sign, before, number, after = match.groups("")
        return sign + number, before + after
    return cell, ""


def marks_shown(cells: Iterable[str]) -> set[str]:
    """The decimal marks that some cell proves: `1,5` proves a comma, but `1,500` nothing."""
    shown: set[str] = set()
    for cell in cells:
        wanted = any(mark in cell and mark not in shown for mark in ".,")
        if wanted and len(fitting := [mark for mark in ".," if plain(cell, mark)]) == 1:
            shown.update(fitting)
    return shown


def numeral(cell: str, marks: set[str], delimiter: str, among_integers: bool) -> str:
    """Rewrite a number in the form that `parse` reads, or refuse one that is ambiguous.

    `marks` are the decimal marks that other cells have proved.
    """
    point, comma = plain(cell, "."), plain(cell, ",")
    if not (point and comma and point != comma):
        if form := point or comma:
            return form
        raise InputError(_not_a_number(cell))
    if len(marks) == 1:
        return point if "." in marks else comma
    if not marks and "," in cell and delimiter == ";":
        return comma
    if not marks and "." in cell and not (delimiter in DOUBTFUL_POINT and among_integers):
        return point
    raise InputError(
        f"{quoted(cell)} may be {point} or {comma}; "
        "give the decimal mark with --decimal . or --decimal ,"
    )


def _not_a_number(cell: str) -> str:
    """The error message for a cell of a numeric column that is not a number."""
    if is_date(cell):
        what = "is a date or a time; write it as a number"
    elif is_measurement(cell):
        what = "is not a plain number; write the whole column in one unit, and leave the unit out"
    else:
        what = "is not a number; correct it"
    return f"{quoted(cell)} {what}, or name the column with --categorical or --ignore"
