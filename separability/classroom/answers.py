"""The spreadsheet of answers: a line for each neuron or step that a student gives."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from separability.classroom.exercise import Exercise
from separability.classroom.lines import Line
from separability.classroom.roster import identity
from separability.classroom.sets import ExerciseSet
from separability.classroom.spreadsheets import Grid, read_sheet
from separability.locales import LANGUAGES, Language, language
from separability.support.errors import InputError, quoted

_HEADINGS = ("student", "exercise", "part", "rows")


@dataclass
class Answers:
    """The lines by student, exercise number and part, and notices about those left over."""

    lines: dict[tuple[str, int], dict[int, Line]] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)


def header(exercises: ExerciseSet) -> list[str]:
    say, first = language(exercises.lang), next(iter(exercises.sheets.values()))[0]
    student, exercise, part, rows = (say(f"book.{heading}") for heading in _HEADINGS)
    weights = [f"w{j + 1}" for j in range(first.table.dimension)]
    return [student, exercise, part, *weights, "b" if first.convention.bias else "t", rows]


def read_answers(path: Path, exercises: ExerciseSet) -> Answers:
    say, answers = language(exercises.lang), Answers()
    cells = read_sheet(path, lambda grid: "w1" in _find_header(grid)[1])
    start, names = _find_header(cells)
    for needed in header(exercises):
        if names.count(_heading(needed)) != 1:
            raise InputError(
                f"{path} needs one column headed {quoted(needed)}; "
                "keep the header of the spreadsheet that came with the exercises"
            )
    students = {identity(name): name for name in exercises.sheets}
    for number, row in zip(cells.lines[start + 1 :], cells.rows[start + 1 :], strict=True):
        line = {name: cell for name, cell in zip(names, row, strict=False) if cell.strip("-–—")}
        written = line.pop("student", "")
        student = students.get(identity(written))
        place = student and _place(
            exercises, student, line.pop("exercise", ""), line.pop("part", "")
        )
        line = {key: cell for key, cell in line.items() if re.fullmatch(r"w\d{1,2}|t|b|rows", key)}
        if student is None:
            key = "summary.unknown" if written else "summary.nameless"
            answers.notices.append(say(key, line=str(number), student=quoted(written)))
        elif not place:
            answers.notices.append(say("summary.unplaced", line=str(number)))
        elif cells.delimiter == "," and (
            len(row) > len(names) or _spilt(exercises.sheets[student][place[0] - 1], line)
        ):
            answers.notices.append(say("summary.overfull", line=str(number)))
        elif line:
            _add(answers, student, place, Line(number, line), say)
    return answers


def _heading(cell: str) -> str:
    known = {identity(language(code)(f"book.{h}")): h for code in LANGUAGES for h in _HEADINGS}
    return known.get(identity(cell), identity(cell))


def _find_header(grid: Grid) -> tuple[int, list[str]]:
    headed = (list(map(_heading, row)) for row in grid.rows[:20])
    found = ((i, row) for i, row in enumerate(headed) if "student" in row and len(row) > 3)
    return next(found, (0, []))


def _spilt(exercise: Exercise, cells: dict[str, str]) -> bool:
    """Whether the cell of rows holds the end of a number that a bare decimal comma cut in two."""
    last = cells.get("rows", "")
    if len(cells) < 2 or not re.fullmatch(r"[-−]?\d+", last) or "." in "".join(cells.values()):
        return False
    return not exercise.may_name_row(last)


def _add(answers: Answers, student: str, place: tuple[int, int], line: Line, say: Language) -> None:
    first = answers.lines.setdefault((student, place[0]), {}).setdefault(place[1], line)
    if first is not line:
        where = {"line": str(line.number), "first": str(first.number)}
        answers.notices.append(say("summary.repeated", student=quoted(student), **where))


def _place(
    exercises: ExerciseSet, student: str, exercise: str, part: str
) -> tuple[int, int] | None:
    sheet, given = exercises.sheets[student], re.fullmatch(r"\D*([0-9]{1,3})([.,]0*)?", exercise)
    if not given or not 1 <= (number := int(given[1])) <= len(sheet):
        return None
    found = sheet[number - 1].part(part)
    return None if found is None else (number, found)
