"""The students, from a file as a course system exports it or as a teacher types it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from separability.classroom.spreadsheets import read_sheet
from separability.readers.naming import fold
from separability.readers.source import read_bytes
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
# Headings of columns that identify a student, the likeliest to be known to that student first.
_CODES = (
    r"id number|sis user id|student (id|number|no)( number)?|numero de id.*|matricula|dni|nia|niu",
    r"id|identifier|identificador|number|clave|codigo",
    r"e ?mail( address)?|(direccion de )?correo.*|direccion e ?mail",
    r"user ?name|(sis )?login( id)?|(nombre de )?usuario",
)

type Rows = list[tuple[int, list[str]]]


@dataclass(frozen=True)
class Student:
    """`codes` are IDs and addresses by their headings. `cells` start the roster's line."""

    name: str
    codes: Mapping[str, str] = field(default_factory=dict, hash=False)
    cells: tuple[str, ...] = ()
    first_label: str = ""  # which stays, whatever later rosters say

    @property
    def id(self) -> str:
        return next(iter(self.codes.values()), "")

    @property
    def label(self) -> str:
        usual = f"{self.name} ({self.id})" if self.id not in ("", self.name) else self.name
        return self.first_label or usual


@dataclass(frozen=True)
class Roster:
    """`header` is that of the students' `cells`."""

    students: list[Student]
    header: tuple[str, ...] = ()


def identity(name: str) -> str:
    """What names are matched by: case, accents, punctuation and spacing do not count."""
    return " ".join(re.findall(r"\w+", fold(name))) or name.strip("' ")


def is_canvas(header: Iterable[str]) -> bool:
    """Its columns about students end in their section."""
    headings = _headings(list(header))
    return "id" in headings[1:3] and bool({"section", "seccion"} & set(headings))


def read_roster(path: Path) -> Roster:
    """Under a header, the columns that hold names and IDs; with none, each whole line."""
    content, where = read_bytes(path), f"{path}: line"
    cells = read_sheet(content, str(path), lambda g: any(map(_name_columns, g.rows[:_TITLES])))
    rows = list(zip(cells.lines, cells.rows, strict=True))
    # A title comes before the header, and a role such as `Student` fills many lines.
    seen = Counter((j, cell) for _, row in rows for j, cell in enumerate(row))
    headed = [
        (len(columns) + len(_code_columns(row)), i, row)
        for i, (_, row) in enumerate(rows[:_TITLES])
        if (columns := _name_columns(row))
        if _code_columns(row) or any(seen[j, row[j]] == 1 for j in columns)
        if i < len(rows) - 1
    ]
    _, start, header = max(headed, default=(0, -1, []))
    if len(header) > 1:
        return _under_header(header, rows[start + 1 :], where)
    # With one column, a comma is part of a name.
    names = [(line, Student(_whole(row, cells.delimiter))) for line, row in rows[start + 1 :]]
    return Roster(distinct(names, where))


def _under_header(header: list[str], below: Rows, where: str) -> Roster:
    below = [(line, row + [""] * (len(header) - len(row))) for line, row in below]
    names = _name_columns(header)
    kept = 0
    if is_canvas(header):
        kept = 1 + next(
            j for j, name in enumerate(_headings(header)) if name in ("section", "seccion")
        )
        below = [(line, row) for line, row in below if not _is_canvas_own(header[:kept], row)]
    written = [identity(" ".join(row[j] for j in names)) for _, row in below]
    has_namesakes = len(set(written)) < len(written)
    codes = [
        j for j in _code_columns(header) if _identifies([row[j] for _, row in below], has_namesakes)
    ]
    kept = kept or 1 + max(*names, *codes, 0)
    students = []
    for line, row in below:
        own = {header[j]: row[j] for j in codes if row[j]}
        name = " ".join(row[j] for j in names).strip() or next(iter(own.values()), "")
        students.append((line, Student(name, own, tuple(row[:kept]) if codes else ())))
    return Roster(distinct(students, where), tuple(header[:kept]) if codes else ())


def _is_canvas_own(header: list[str], row: list[str]) -> bool:
    """Its lines of points and of policies have no IDs, and its test student has no SIS ID."""
    at = _headings(header).index("id")
    name, others = identity(" ".join(row[:at])), row[at : len(header)]
    is_test = re.fullmatch(r"student test|test student|(estudiante|alumno)( de)? prueba.*", name)
    has_made_up_login = any(re.fullmatch("[0-9a-f]{40}", cell) for cell in others)
    has_sis_id = len(others) > 3 and bool(others[1])
    return not any(others) or (bool(is_test or has_made_up_login) and not has_sis_id)


def _headings(header: list[str]) -> list[str]:
    """`Alumno/a` is `alumno`."""
    return [identity(re.sub(r"(?i)_|[/(][ao]s?\b", " ", cell[:80])) for cell in header]


def _name_columns(header: list[str]) -> list[int]:
    """Those headed as names, or else the best that is headed as a code."""
    names = [j for j, words in enumerate(_headings(header)) if _NAME.fullmatch(words)]
    return names or _code_columns(header)[:1]


def _code_columns(header: list[str]) -> list[int]:
    headings = list(enumerate(_headings(header)))
    return [j for pattern in _CODES for j, words in headings if re.fullmatch(pattern, words)]


def _identifies(column: list[str], has_namesakes: bool) -> bool:
    """A running number would change when others join, and a group's code is shared."""
    filled = [cell.lstrip("0") for cell in column if cell]
    is_running = filled == [str(k + 1) for k in range(len(filled))]
    return (has_namesakes or not is_running) and 2 * len(set(filled)) > len(filled)


def _whole(row: list[str], delimiter: str) -> str:
    """A running number is no part of a name."""
    words = [cell for cell in row if cell and not cell.isdigit()] or row
    return (", " if delimiter == "," else " ").join(words)


def distinct(students: Iterable[tuple[int, Student]], where: str) -> list[Student]:
    """Two may share a name only if they have IDs."""
    seen: dict[tuple[str, str], int] = {}
    found = []
    for place, student in students:
        if not (name := " ".join(student.name.split())):
            raise InputError(f"{where} {place} has no name; fill it in or remove it")
        first = next(iter(student.codes), "")
        key = (first, student.id.casefold() if first else identity(name))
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


class Register:
    def __init__(self, students: Iterable[Student]) -> None:
        self._by_code: dict[tuple[str, str], list[Student]] = defaultdict(list)
        self._by_name: dict[str, list[Student]] = defaultdict(list)
        self._by_any_code: dict[str, list[Student]] = defaultdict(list)
        self._by_words: dict[tuple[str, ...], list[Student]] = defaultdict(list)
        for student in students:
            self._by_words[_words(student.name)].append(student)
            for name in {identity(student.name), identity(student.label)}:
                self._by_name[name].append(student)
            for heading, code in student.codes.items():
                self._by_code[identity(heading), code.casefold()].append(student)
            for code in set(map(_plain, student.codes.values())):
                self._by_any_code[code].append(student)

    def written_as(self, name: str, code: str = "") -> list[Student]:
        """All who may be meant by a line of answers. An ID may stand in place of the name."""
        named = self._by_name.get(identity(name), [])
        coded = self._by_any_code.get(_plain(code or name), [])
        if not code:
            return named or coded
        exact = [student for student in coded if student.id == code] or coded
        # An ID of one student beside the name of another may mean either.
        agreeing = [student for student in exact if student in named]
        return agreeing or (exact + named if exact else [])

    def same_as(self, student: Student) -> Student | None:
        """Who this line of a newer roster is, by the first ID that both have, or else by name."""
        codes = [(identity(heading), code.casefold()) for heading, code in student.codes.items()]
        candidates = [other for code in codes for other in self._by_code.get(code, [])]
        candidates += self._by_name.get(identity(student.name), [])
        agreeing = {other.label: other for other in candidates if not _ids_differ(student, other)}
        return next(iter(agreeing.values())) if len(agreeing) == 1 else None

    def senders_of(self, path: str) -> list[Student]:
        """Who may have uploaded a file, by the name that Moodle or Canvas gave it."""
        if moodle := re.search(r"([^/]+?)_\d+_assignsubmission", path):
            return self._by_words.get(_words(moodle[1]), [])
        canvas = re.search(r"(?:^|/)[^\W\d_]+_(?:late_|LATE_)?(\d+)_\d+_", path)
        return self._by_code.get(("id", canvas[1]), []) if canvas else []


def _ids_differ(a: Student, b: Student) -> bool:
    shared = next((heading for heading in a.codes if heading in b.codes), None)
    if shared is None:
        return False
    first, second = a.codes[shared], b.codes[shared]
    if identity(a.name) == identity(b.name):
        return _plain(first) != _plain(second)
    return first.casefold() != second.casefold()


def _words(name: str) -> tuple[str, ...]:
    return tuple(sorted(identity(name).split()))


def _plain(code: str) -> str:
    """A spreadsheet drops the zeros at the start of a number."""
    return code.strip("' ").casefold().lstrip("0")
