"""Finding a student of a set: by an ID as a spreadsheet has kept it, or by name."""

import re
from collections import defaultdict
from collections.abc import Iterable

from separability.classroom.roster import Student, identity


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
