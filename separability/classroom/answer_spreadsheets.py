"""The spreadsheet of answers: a line for each neuron, step or value that a student gives."""

import re
from functools import cache

from separability.classroom.exercise_set import ExerciseSet
from separability.classroom.kinds.answers import NEURON_COLUMN, TEXT_COLUMNS, Line
from separability.classroom.kinds.exercise import Exercise
from separability.classroom.roster import Student, StudentIndex, normalised
from separability.classroom.spreadsheets import Grid, read_sheet
from separability.classroom.submission import Submission
from separability.locales import LANGUAGES, language
from separability.support.errors import InputError, quoted

_KEY_COLUMNS = ("student", "exercise", "part")
_HEADINGS = (*_KEY_COLUMNS, "id", "version", *TEXT_COLUMNS)


def table(exercise_set: ExerciseSet, students: list[Student], filled: bool) -> list[list[str]]:
    """Return the rows of the spreadsheet of answers: the answer key if `filled`, else blank.

    The columns of version 1 come first.
    """
    words, lines = language(exercise_set.lang), list[dict[str, str]]()
    for student in students:
        who = {
            "student": student.name,
            "id": student.id,
            "version": exercise_set.version_of(student.label),
        }
        for number, exercise in enumerate(exercise_set.sheets[student.label], 1):
            say = exercise.voice(words)
            parts = exercise.answer_key(say)
            if not filled:
                parts |= {part: {} for part in exercise.spare_parts(say)}
            for part, cells in parts.items():
                lines.append(who | {"exercise": str(number), "part": part} | cells)
    first = exercise_set.sheets[students[0].label]
    used = {column for line in lines for column, cell in line.items() if cell}
    # The blank spreadsheet must not show whether anyone's answer is weights.
    size = max(
        *(each.problem.dimension for each in first), *(int(c[1:]) for c in used if c[0] == "w"), 0
    )
    columns = [*_KEY_COLUMNS, *first[0].columns(size), "rows"]
    columns += [column for column in ("inequality", "value", "id", "version") if column in used]
    shown = [c for c in columns if filled or not (NEURON_COLUMN.fullmatch(c) or c in TEXT_COLUMNS)]
    header = [words(f"book.{column}") if column in _HEADINGS else column for column in columns]
    return [header, *([line.get(c, "") if c in shown else "" for c in columns] for line in lines)]


class SpreadsheetReader:
    """Reads spreadsheets of answers to one set, and adds to `notices` what it cannot use."""

    def __init__(self, exercise_set: ExerciseSet, notices: list[str]) -> None:
        self.exercise_set, self.notices = exercise_set, notices
        self.student_index, self.words = (
            StudentIndex(exercise_set.students),
            language(exercise_set.lang),
        )

    def read(self, content: bytes, source: str) -> list[Submission]:
        """Return a submission for each student who has answers in this spreadsheet."""
        grid = read_sheet(content, source, lambda grid: "part" in _find_header(grid)[1])
        start, names = _find_header(grid)
        offset = next(iter(self.exercise_set.sheets.values()))[0].columns(0)[0]
        for needed in (*_KEY_COLUMNS, "w1", offset, "rows"):
            if names.count(needed) != 1:
                heading = self.words(f"book.{needed}") if needed in _HEADINGS else needed
                raise InputError(
                    f"{source} needs one column headed {quoted(heading)}; "
                    "keep the header of the spreadsheet that came with the exercises"
                )
        found: dict[str, Submission] = {}
        for number, row in zip(grid.lines[start + 1 :], grid.rows[start + 1 :], strict=True):
            where = self.words("summary.line", file=source, line=str(number))
            cells = dict(zip(names, row, strict=False))
            is_overfull = grid.delimiter == "," and len(row) > len(names)
            line = Line.of(cells.get("part", ""), cells, where)
            if line.cells and (
                fault := self._add(found, source, cells, line, grid.delimiter, is_overfull)
            ):
                self.notices.append(f"{where}: {fault}")
        return list(found.values())

    def _add(
        self,
        found: dict[str, Submission],
        source: str,
        cells: dict[str, str],
        line: Line,
        delimiter: str,
        is_overfull: bool,
    ) -> str | None:
        """Add a line to its student's submission in `found`, or return why it cannot be used."""
        words, name, code = self.words, cells.get("student", ""), cells.get("id", "")
        if is_overfull:
            return words("summary.overfull")
        if not (name or code):
            return words("summary.nameless")
        if len(meant := self.student_index.candidates_for(name, code)) != 1:
            key = "summary.doubtful" if meant else "summary.unknown"
            return words(key, student=quoted(f"{name} {code}".strip()))
        label = meant[0].label
        version = cells.get("version", "").strip().upper() if self.exercise_set.versions else ""
        version = version or self.exercise_set.version_of(label)
        submission = found.setdefault(label, Submission(label, source, version))
        if version != submission.version or (version and version not in self.exercise_set.versions):
            if not submission.lines:
                del found[label]
            return words("summary.other_version", version=quoted(version))
        sheet = self.exercise_set.versions.get(version) or self.exercise_set.sheets[label]
        given = re.fullmatch(r"\D*([0-9]{1,3})([.,]0*)?", cells.get("exercise", ""))
        number = int(given[1]) if given else 0
        if (
            not 1 <= number <= len(sheet)
            or (part := sheet[number - 1].canonical_part(line.part)) is None
        ):
            return words("summary.unplaced")
        if delimiter == "," and _is_split_decimal(sheet[number - 1], line.cells):
            return words("summary.overfull")
        first = submission.lines.setdefault(number, {}).setdefault(part, line)
        return None if first is line else words("summary.repeated", first=first.where)


@cache
def _known_headings() -> dict[str, str]:
    """Map each column's normalised heading, in every language, to its internal name."""
    return {normalised(language(code)(f"book.{h}")): h for code in LANGUAGES for h in _HEADINGS}


def _find_header(grid: Grid) -> tuple[int, list[str]]:
    """Return the header row's index and its columns' internal names; (0, []) if there is none."""
    headed = ([_known_headings().get(c, c) for c in map(normalised, row)] for row in grid.rows[:20])
    found = ((i, row) for i, row in enumerate(headed) if "student" in row and len(row) > 3)
    return next(found, (0, []))


def _is_split_decimal(exercise: Exercise, cells: dict[str, str]) -> bool:
    """Whether the cell of rows holds the end of a number that a bare decimal comma cut in two."""
    last = cells.get("rows", "")
    if len(cells) < 2 or not re.fullmatch(r"[-−]?\d+", last) or "." in "".join(cells.values()):
        return False
    return not exercise.may_name_row(last)
