"""The students of a class, and how to find one by name or ID."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from separability.readers.naming import fold
from separability.support.errors import InputError, quoted

MOST_STUDENTS = 5_000
_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")  # Windows allows no file of these names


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
    headings = normalised_headings(list(header))
    return "id" in headings[1:3] and bool({"section", "seccion"} & set(headings))


def normalised_headings(header: list[str]) -> list[str]:
    """Normalise a header's cells, dropping gender endings: `Alumno/a` is `alumno`."""
    return [normalised(re.sub(r"(?i)_|[/(][ao]s?\b", " ", cell[:80])) for cell in header]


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
