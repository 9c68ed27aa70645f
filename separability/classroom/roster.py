"""The students, from a file as a course system exports it or as a teacher types it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from separability.classroom.spreadsheets import Grid, read_sheet
from separability.readers.naming import find_columns, fold
from separability.readers.reading import Columns
from separability.readers.source import read_bytes
from separability.support.errors import InputError, listed, quoted

MOST_STUDENTS = 5_000
_HEADER_WITHIN = 12  # lines in which the header is sought
_NOUN = (
    r"(?:first|last|full|sur|fore)?names?|first|last|students?|pupils?|estudiantes?|alumn[oa]s?"
    r"|(?:nombre|apellido)s?(?: ?[12])?|[pm]aterno"
    r"|(?:cog|sobre)?nome|(?:pre)?nom|(?:vor|nach)name|(?:voor|achter)?naam"
)
_FILLER = r"s|full|given|family|middle|and|of|primer|segundo|ap|y|completo|del?|la"
_NAME = re.compile(rf"(?:(?:{_FILLER}) )*(?:{_NOUN})(?: (?:{_NOUN}|{_FILLER}))*")
_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")  # Windows allows no file of these names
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


@dataclass(frozen=True)
class Student:
    """One student of a roster.

    `codes` are their IDs and addresses, by column heading. `cells` are the first cells of their
    line in the roster, which the gradebook repeats.
    """

    name: str
    codes: Mapping[str, str] = field(default_factory=dict, hash=False)
    cells: tuple[str, ...] = ()
    first_label: str = ""  # which stays, whatever later rosters say

    @property
    def id(self) -> str:
        """The ID that the student is likeliest to know, or "" if they have none."""
        return next(iter(self.codes.values()), "")

    @property
    def label(self) -> str:
        """The student's unique key in a set: their name, and their ID if they have one."""
        usual = f"{self.name} ({self.id})" if self.id not in ("", self.name) else self.name
        return self.first_label or usual


@dataclass(frozen=True)
class Roster:
    """The students of a class, and the `header` of their `cells`."""

    students: list[Student]
    header: tuple[str, ...] = ()


def normalised(name: str) -> str:
    """Normalise a name for matching: case, accents, punctuation and spacing do not count."""
    return " ".join(re.findall(r"\w+", fold(name))) or name.strip("' ")


def is_canvas(header: Iterable[str]) -> bool:
    """Whether this is the header of a Canvas export, which has an early ID and a section."""
    headings = _headings(list(header))
    return "id" in headings[1:3] and bool({"section", "seccion"} & set(headings))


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
            j for j, name in enumerate(_headings(header)) if name in ("section", "seccion")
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
    at = _headings(header).index("id")
    name, others = normalised(" ".join(row[:at])), row[at : len(header)]
    is_test = re.fullmatch(r"student test|test student|(estudiante|alumno)( de)? prueba.*", name)
    has_made_up_login = any(re.fullmatch("[0-9a-f]{40}", cell) for cell in others)
    has_sis_id = len(others) > 3 and bool(others[1])
    return not any(others) or (bool(is_test or has_made_up_login) and not has_sis_id)


def _headings(header: list[str]) -> list[str]:
    """Normalise a header's cells, dropping gender endings: `Alumno/a` is `alumno`."""
    return [normalised(re.sub(r"(?i)_|[/(][ao]s?\b", " ", cell[:80])) for cell in header]


def _name_columns(header: list[str]) -> list[int]:
    """Return the indices of the columns that are headed as names."""
    return [j for j, words in enumerate(_headings(header)) if _NAME.fullmatch(words)]


def _code_columns(header: list[str]) -> list[int]:
    """Return the indices of the columns of IDs, the likeliest to be known to a student first."""
    headings = list(enumerate(_headings(header)))
    return [j for pattern in _ID_HEADINGS for j, words in headings if re.fullmatch(pattern, words)]


def _is_id_column(column: list[str], has_namesakes: bool) -> bool:
    """Whether a column's values can serve as students' IDs.

    A running number would change when others join, and a group's code is shared.
    """
    filled = [cell.lstrip("0") for cell in column if cell]
    is_running = filled == [str(k + 1) for k in range(len(filled))]
    return (has_namesakes or not is_running) and 2 * len(set(filled)) > len(filled)


def distinct_students(students: Iterable[tuple[int, Student]], where: str) -> list[Student]:
    """Return the students with tidied names, refusing a blank name or a duplicate.

    Two may share a name only if they have IDs. Each comes with its place, which errors quote after
    `where`.
    """
    seen: dict[tuple[str, str], int] = {}
    found = []
    for place, student in students:
        if not (name := " ".join(student.name.split())):
            raise InputError(f"{where} {place} has no name; fill it in or remove it")
        first = next(iter(student.codes), "")
        key = (first, student.id.casefold() if first else normalised(name))
        if key in seen:
            raise InputError(
                f"{where} {place} repeats {quoted(student.id or name)} (first at {seen[key]}); "
                "remove it, or give each student an ID of their own in a column headed ID"
            )
        seen[key] = place
        found.append(Student(name, student.codes, student.cells))
    if not 0 < len(found) <= MOST_STUDENTS:
        raise InputError(f"the roster has {len(found):,} students; it needs 1 to {MOST_STUDENTS:,}")
    return found


def file_names(students: Iterable[str]) -> dict[str, str]:
    """A safe and distinct file name for each student."""
    names: dict[str, str] = {}
    taken = set()
    for student in students:
        base = "-".join(re.findall(r"\w+", fold(student)))[:60] or "student"
        base = f"{base}-1" if _DEVICE.fullmatch(base) else base
        while base in taken:
            base += f"-{len(names) + 1}"
        names[student] = base
        taken.add(base)
    return names


class StudentIndex:
    """Finds a student of a set: by an ID as a spreadsheet has kept it, or by name."""

    def __init__(self, students: Iterable[Student]) -> None:
        self._by_code: dict[tuple[str, str], list[Student]] = defaultdict(list)
        self._by_name: dict[str, list[Student]] = defaultdict(list)
        self._by_any_code: dict[str, list[Student]] = defaultdict(list)
        for student in students:
            for name in {normalised(student.name), normalised(student.label)}:
                self._by_name[name].append(student)
            for heading, code in student.codes.items():
                self._by_code[normalised(heading), code.casefold()].append(student)
            for code in set(map(_normalised_id, student.codes.values())):
                self._by_any_code[code].append(student)

    def candidates_for(self, name: str, code: str = "") -> list[Student]:
        """Return every student whom a line of answers may mean. An ID may stand for the name."""
        named = self._by_name.get(normalised(name), [])
        coded = self._by_any_code.get(_normalised_id(code or name), [])
        if not code:
            return named or coded
        exact = [student for student in coded if student.id == code] or coded
        # An ID of one student beside the name of another may mean either.
        agreeing = [student for student in exact if student in named]
        return agreeing or (exact + named if exact else [])

    def same_as(self, student: Student) -> Student | None:
        """Find the known student whom a line of a newer roster means, if there is just one.

        They are matched by the first ID that both have, or else by name.
        """
        codes = [(normalised(heading), code.casefold()) for heading, code in student.codes.items()]
        candidates = [other for code in codes for other in self._by_code.get(code, [])]
        candidates += self._by_name.get(normalised(student.name), [])
        agreeing = {other.label: other for other in candidates if not _ids_differ(student, other)}
        return next(iter(agreeing.values())) if len(agreeing) == 1 else None


def _ids_differ(a: Student, b: Student) -> bool:
    """Whether two records disagree on the first kind of ID that both have."""
    shared = next((heading for heading in a.codes if heading in b.codes), None)
    if shared is None:
        return False
    first, second = a.codes[shared], b.codes[shared]
    if normalised(a.name) == normalised(b.name):
        return _normalised_id(first) != _normalised_id(second)
    return first.casefold() != second.casefold()


def _normalised_id(code: str) -> str:
    """Normalise an ID for matching. A spreadsheet drops the zeros at the start of a number."""
    return code.strip("' ").casefold().lstrip("0")
