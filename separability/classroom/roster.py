"""The students' names, from a file as a school exports it or as a teacher types it."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from separability.classroom.spreadsheets import read_sheet
from separability.readers.naming import fold
from separability.support.errors import InputError, quoted

MOST_STUDENTS = 5_000
_TITLES = 12  # lines in which the header is sought
_NOUN = (
    r"(?:first|last|full|sur|fore)?names?|first|last|students?|pupils?|estudiantes?|alumn[oa]s?"
    r"|(?:nombre|apellido)s?(?: ?[12])?|[pm]aterno"
)
_FILLER = r"s|full|given|family|middle|and|of|primer|segundo|ap|y|completo|del?|la"
_NAME = re.compile(rf"(?:(?:{_FILLER}) )*(?:{_NOUN})(?: (?:{_NOUN}|{_FILLER}))*")
_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")  # Windows allows no file of these names
_CODE = re.compile(r"(student )?(id|number)( number)?|e ?mail( address)?|correo.*|matricula|login")


def identity(name: str) -> str:
    """What names are matched by: case, accents, punctuation and spacing do not count."""
    return " ".join(re.findall(r"\w+", fold(name))) or name.strip("' ")


def read_roster(path: Path) -> list[str]:
    """Under a header, the columns that hold names; with none, each whole line."""
    cells = read_sheet(path, lambda grid: any(map(_name_columns, grid.rows[:_TITLES])))
    rows = list(zip(cells.lines, cells.rows, strict=True))
    # A title comes before the header, and a role such as `Student` fills many lines.
    seen = Counter((j, cell) for _, row in rows for j, cell in enumerate(row))
    headed = [
        (len(columns), i, row)
        for i, (_, row) in enumerate(rows[:_TITLES])
        if (columns := _name_columns(row))
        if any(seen[j, row[j]] == 1 for j in columns) and i < len(rows) - 1
    ]
    if not headed:
        return _whole_lines(rows, cells.delimiter, path)
    _, start, header = max(headed)
    below, columns = rows[start + 1 :], _name_columns(header)
    if len(header) == 1:  # so a comma is part of a name
        return _whole_lines(below, cells.delimiter, path)
    names = [(i, " ".join(row[j] for j in columns if j < len(row))) for i, row in below]
    return distinct(names, f"{path}: line")


def _name_columns(header: list[str]) -> list[int]:
    """Those headed as names, or else those headed as codes. `Alumno/a` is `alumno`."""
    words = [identity(re.sub(r"(?i)_|[/(][ao]s?\b", " ", cell[:80])) for cell in header]
    names, codes = (
        [j for j, w in enumerate(words) if kind.fullmatch(w)] for kind in (_NAME, _CODE)
    )
    return names or codes


def _whole_lines(rows: list[tuple[int, list[str]]], delimiter: str, path: Path) -> list[str]:
    return distinct([(line, _whole(row, delimiter)) for line, row in rows], f"{path}: line")


def _whole(row: list[str], delimiter: str) -> str:
    """A running number would change when others join, so it is no part of a name."""
    words = [cell for cell in row if cell and not cell.isdigit()] or row
    return (", " if delimiter == "," else " ").join(words)


def distinct(names: Iterable[tuple[int, str]], where: str) -> list[str]:
    seen: dict[str, tuple[int, str]] = {}
    for place, raw in names:
        if not (name := " ".join(raw.split())):
            raise InputError(f"{where} {place} has no name; fill it in or remove it")
        if identity(name) in seen:
            raise InputError(
                f"{where} {place} repeats {quoted(name)} (first at {seen[identity(name)][0]}); "
                "add an initial or a number to tell two students apart"
            )
        seen[identity(name)] = place, name
    if not 0 < len(seen) <= MOST_STUDENTS:
        raise InputError(f"the roster has {len(seen):,} students; it needs 1 to {MOST_STUDENTS:,}")
    return [name for _, name in seen.values()]


def file_names(students: Iterable[str]) -> dict[str, str]:
    """A safe and distinct file name for each student."""
    names: dict[str, str] = {}
    for student in students:
        base = "-".join(re.findall(r"\w+", fold(student)))[:60] or "student"
        base += "-1" * bool(_DEVICE.fullmatch(base))
        names[student] = base if base not in names.values() else f"{base}-{len(names) + 1}"
    return names
