"""Reads a roster from a file, as a course system exports it or as a teacher types it."""

import re
from collections import Counter
from pathlib import Path

from separability.classroom.roster import (
    Roster,
    Student,
    distinct_students,
    is_canvas,
    normalised,
    normalised_headings,
)
from separability.classroom.spreadsheets import Grid, read_sheet
from separability.readers.naming import find_columns, fold
from separability.readers.reading import Columns
from separability.readers.source import read_bytes
from separability.support.errors import InputError, listed, quoted

_HEADER_WITHIN = 12  # lines in which the header is sought
_NOUN = (
    r"(?:first|last|full|sur|fore)?names?|first|last|students?|pupils?|estudiantes?|alumn[oa]s?"
    r"|(?:nombre|apellido)s?(?: ?[12])?|[pm]aterno"
    r"|(?:cog|sobre)?nome|(?:pre)?nom|(?:vor|nach)name|(?:voor|achter)?naam"
)
_FILLER = r"s|full|given|family|middle|and|of|primer|segundo|ap|y|completo|del?|la"
_NAME = re.compile(rf"(?:(?:{_FILLER}) )*(?:{_NOUN})(?: (?:{_NOUN}|{_FILLER}))*")
# Headings of columns that identify a student, the likeliest to be known to that student first.
_ID_HEADINGS = (
    r"id number|sis user id|student (id|number|no)( number)?|numero de id.*|matricula|dni|nia|niu",
    r"id|identifier|identificador|number|clave|codigo",
    r"e ?mail( address)?|(direccion de )?correo.*|direccion e ?mail",
    r"user ?name|(sis )?login( id)?|(nombre de )?usuario",
)
_ADDRESS = re.compile(r"[^\s@]+@[^\s@]+\.\w+")
_WORDS = re.compile(r"[^\d@+/:]*")  # as a name is, and no date, grade or address
# The lines that a gradebook adds about its assignments.
_NOT_A_STUDENT = re.compile(r"date|fecha|(max )?points( possible)?|puntos|class average")
_NAME_THEM = (
    "give the columns of names with --names, and any column of IDs with --ids, "
    "by heading or by number"
)
type Rows = list[tuple[int, list[str]]]


def read_roster(path: Path, names: Columns = (), ids: Columns = ()) -> Roster:
    """Read the students from a text file or a workbook.

    The columns of `names` and `ids` are found by their headings, unless they are given. With no
    header, each whole line is a name.
    """
    content, where = read_bytes(path), f"{path}: line"
    cells = read_sheet(content, str(path), _has_known_header)
    rows = list(zip(cells.lines, cells.rows, strict=True))
    start = _header_place(rows, [*names, *ids])
    header, below = rows[start][1] if start >= 0 else [], rows[start + 1 :]
    if len(header) <= 1 and not names:
        return _without_header(below, cells.delimiter, where)
    width = max((len(row) for _, row in below), default=0)
    header = header or [f"column {j + 1}" for j in range(width)]
    return _under_header(
        header, below, where, find_columns(names, header), find_columns(ids, header)
    )


def _has_known_header(grid: Grid) -> bool:
    return any(_name_columns(row) or _code_columns(row) for row in grid.rows[:_HEADER_WITHIN])


def _header_place(rows: Rows, asked: Columns) -> int:
    """The place of the header among the rows, or -1 if there is none."""
    top = list(enumerate(row for _, row in rows[:_HEADER_WITHIN]))
    top = top if len(rows) == 1 and len(rows[0][1]) > 1 else top[: len(rows) - 1]
    headings = {fold(str(column)) for column in asked if not str(column).isdigit()}
    if found := [i for i, row in top if headings & set(map(fold, row))]:
        return found[0]
    # A title comes before the header, and a role such as `Student` fills many lines.
    seen = Counter((j, cell) for _, row in rows for j, cell in enumerate(row))
    headed = [
        (len(columns) + len(_code_columns(row)), i)
        for i, row in top
        if (columns := _name_columns(row) or _code_columns(row)[:1])
        if _code_columns(row) or any(seen[j, row[j]] == 1 for j in columns)
    ]
    return max(headed, default=(0, 0 if _has_unknown_header(rows) else -1))[1]


def _has_unknown_header(rows: Rows) -> bool:
    """Whether the first row has a word above a column of numbers, dates or addresses."""
    columns = zip(*(row for _, row in rows), strict=False)
    return (
        len(rows) > 1
        and len(rows[0][1]) > 1
        and any(
            first and _WORDS.fullmatch(first) and not any(map(_WORDS.fullmatch, rest))
            for first, *rest in columns
        )
    )


def _without_header(rows: Rows, delimiter: str, where: str) -> Roster:
    """Read lines that each hold a name, perhaps beside a number or an address."""
    students = []
    for line, row in rows:
        addresses = [cell for cell in row if _ADDRESS.fullmatch(cell)]
        words = [cell for cell in row if cell and not cell.isdigit() and cell not in addresses]
        if len(words) > 1 and not all(map(_WORDS.fullmatch, words)):
            raise InputError(f"{where} {line} holds more than a name; {_NAME_THEM}")
        # With one column, a comma is part of a name.
        name = (", " if delimiter == "," else " ").join(words or row)
        codes = {"email": addresses[0]} if addresses and words else {}
        students.append((line, Student(name, codes, (name, *codes.values()) if codes else ())))
    has_addresses = any(student.codes for _, student in students)
    return Roster(distinct_students(students, where), ("name", "email") if has_addresses else ())


def _under_header(
    header: list[str], below: Rows, where: str, names: list[int], ids: list[int]
) -> Roster:
    """Read the students from the rows `below` a header of several columns."""
    below = [(line, row + [""] * (len(header) - len(row))) for line, row in below]
    columns = [[row[j] for _, row in below if row[j]] for j in range(len(header))]
    addresses = [j for j, cells in enumerate(columns) if _mostly(_ADDRESS, cells)]
    codes = ids or list(dict.fromkeys([*_code_columns(header), *addresses]))
    if not (names := names or [j for j in _name_columns(header) if j not in addresses]):
        worded = (j not in codes and _mostly(_WORDS, cells) for j, cells in enumerate(columns))
        if not codes or any(worded):
            raise InputError(
                f"{where.removesuffix(': line')}: none of {listed(header)} is a known heading for "
                f"names; {_NAME_THEM}"
            )
        names = codes[:1]
    kept = 0
    if is_canvas(header):
        kept = 1 + next(
            j
            for j, name in enumerate(normalised_headings(header))
            if name in ("section", "seccion")
        )
        below = [
            (line, row) for line, row in below if not _is_canvas_placeholder(header[:kept], row)
        ]
    below = _past_gradebook_lines(below, names, codes, where)
    written = [normalised(" ".join(row[j] for j in names)) for _, row in below]
    has_namesakes = len(set(written)) < len(written)
    codes = ids or [j for j in codes if _is_id_column([row[j] for _, row in below], has_namesakes)]
    kept = kept or 1 + max(*names, *codes, 0)
    students = []
    for line, row in below:
        own = {header[j]: row[j] for j in codes if row[j]}
        name = " ".join(row[j] for j in names).strip() or next(iter(own.values()), "")
        students.append((line, Student(name, own, tuple(row[:kept]) if codes else ())))
    return Roster(distinct_students(students, where), tuple(header[:kept]) if codes else ())


def _mostly(pattern: re.Pattern[str], cells: list[str]) -> bool:
    return 2 * sum(bool(pattern.fullmatch(cell)) for cell in cells) > len(cells)


def _past_gradebook_lines(rows: Rows, names: list[int], codes: list[int], where: str) -> Rows:
    """The rows without those on dates and points, which Google Classroom puts before the students.

    In another language such a line is known only by its shape, so it is refused.
    """
    for place, (line, row) in enumerate(rows):
        others = [cell for j, cell in enumerate(row) if j not in names]
        if any(row[j] for j in codes) or not any(others):
            return rows[place:]
        if not _NOT_A_STUDENT.fullmatch(normalised(name := " ".join(row[j] for j in names))):
            if codes and len(names) > 1 and not any(row[j] for j in names[1:]):
                raise InputError(
                    f"{where} {line}, {quoted(name.strip())}, has no ID and half a name, so it may "
                    "be no student; remove it, or fill it in"
                )
            return rows[place:]
    return []


def _is_canvas_placeholder(header: list[str], row: list[str]) -> bool:
    """Whether a row of a Canvas export is one that Canvas adds, and no real student.

    Its lines of points and of policies have no IDs, and its test student has no SIS ID.
    """
    at = normalised_headings(header).index("id")
    name, others = normalised(" ".join(row[:at])), row[at : len(header)]
    is_test = re.fullmatch(r"student test|test student|(estudiante|alumno)( de)? prueba.*", name)
    has_made_up_login = any(re.fullmatch("[0-9a-f]{40}", cell) for cell in others)
    has_sis_id = len(others) > 3 and bool(others[1])
    return not any(others) or (bool(is_test or has_made_up_login) and not has_sis_id)


def _name_columns(header: list[str]) -> list[int]:
    """Return the indices of the columns that are headed as names."""
    return [j for j, words in enumerate(normalised_headings(header)) if _NAME.fullmatch(words)]


def _code_columns(header: list[str]) -> list[int]:
    """Return the indices of the columns of IDs, the likeliest to be known to a student first."""
    headings = list(enumerate(normalised_headings(header)))
    return [j for pattern in _ID_HEADINGS for j, words in headings if re.fullmatch(pattern, words)]


def _is_id_column(column: list[str], has_namesakes: bool) -> bool:
    """Whether a column's values can serve as students' IDs.

    A running number would change when others join, and a group's code is shared.
    """
    filled = [cell.lstrip("0") for cell in column if cell]
    is_running = filled == [str(k + 1) for k in range(len(filled))]
    return (has_namesakes or not is_running) and 2 * len(set(filled)) > len(filled)
