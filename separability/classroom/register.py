"""Finding a student of a set: by an ID as a spreadsheet has kept it, or by name."""

from collections import defaultdict
from collections.abc import Iterable

from separability.classroom.roster import Student, identity


class Register:
    def __init__(self, students: Iterable[Student]) -> None:
        self._by_code: dict[tuple[str, str], list[Student]] = defaultdict(list)
        self._by_name: dict[str, list[Student]] = defaultdict(list)
        self._by_any_code: dict[str, list[Student]] = defaultdict(list)
        for student in students:
            for name in {identity(student.name), identity(student.label)}:
                self._by_name[name].append(student)
            for heading, code in student.codes.items():
                self._by_code[identity(heading), _plain(code)].append(student)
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
        return [s for s in exact if s in named] or (exact + named if exact else [])

    def same_as(self, student: Student) -> Student | None:
        """Who this line of a newer roster is. A name decides only where IDs cannot."""
        for heading, code in student.codes.items():
            if len(found := self._by_code.get((identity(heading), _plain(code)), [])) == 1:
                return found[0]
        named = self._by_name.get(identity(student.name), [])
        unsure = [other for other in named if not other.codes.keys() & student.codes.keys()]
        return unsure[0] if len(unsure) == 1 else None


def _plain(code: str) -> str:
    """A spreadsheet drops the zeros at the start of a number."""
    return code.strip("' ").casefold().lstrip("0")
