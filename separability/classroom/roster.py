"""The students' names, from a file as a school exports it or as a teacher types it."""

import re
from collections.abc import Iterable
from pathlib import Path

from separability.classroom.spreadsheets import read_sheet
from separability.model.errors import InputError, quoted
from separability.readers.roles import fold

MOST_STUDENTS = 5_000
_NAME = re.compile(
    r"((student'?s?|full|first|given|last|family|sur) ?)?names?|students?|estudiantes?|alumn[oa]s?"
    r"|((primer|segundo) )?(nombres?|apellidos?)( s)?( (y|completo|paterno|materno|del?) ?.*)?"
)
_CODE = re.compile(r"(student )?(id|number)( number)?|e ?mail( address)?|correo.*|matricula|login")


def identity(name: str) -> str:
    """What names are matched by: case, accents, punctuation and spacing do not count."""
    return " ".join(re.findall(r"\w+", fold(name))) or name.strip("' ")


def read_roster(path: Path) -> list[str]:
    """Under a header, the columns that hold names; with none, each whole line."""
    cells = read_sheet(path)
    rows = [
        (line, row) for line, row in zip(cells.lines, cells.rows, strict=True) if row[0][:2] != "# "
    ]
    for start, (_, header) in enumerate(rows[:12]):
        for heading in (_NAME, _CODE):
            if columns := [j for j, cell in enumerate(header) if heading.fullmatch(identity(cell))]:
                if len(header) == 1:  # so a comma is part of a name
                    return _whole_lines(rows[start + 1 :], cells.delimiter, path)
                below = rows[start + 1 :]
                names = [(i, " ".join(row[j] for j in columns if j < len(row))) for i, row in below]
                return distinct(names, f"{path}: line")
    return _whole_lines(rows, cells.delimiter, path)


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
        names[student] = base if base not in names.values() else f"{base}-{len(names) + 1}"
    return names
