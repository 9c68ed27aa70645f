"""`mark`: the filled spreadsheet into marks, feedback, and a summary of the class."""

import os
from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

from separability.classroom import roster
from separability.classroom.answers import read_answers
from separability.classroom.attempts import Mark, wrong
from separability.classroom.exercise import Exercise
from separability.classroom.lines import Line, Unreadable
from separability.classroom.sets import ExerciseSet
from separability.classroom.spreadsheets import Cell, read_sheet, sheet_bytes
from separability.locales import LANGUAGES, language
from separability.model.convention import DELTA_HANDOUT
from separability.reports.document import Block, Document, Paragraph, Table, Text
from separability.reports.report import Report
from separability.reports.voice import Voice
from separability.reports.writers.plain import line
from separability.support.errors import InputError, quoted
from separability.support.progress import announce
from separability.support.saving import refuse_replacing, write_files


@dataclass(frozen=True)
class Marks:
    """Each exercise is worth 1. `notices` tell of lines and cells that could not be used."""

    students: dict[str, list[Mark]]
    notices: list[str]
    lang: str

    @property
    def totals(self) -> dict[str, Fraction]:
        return {s: sum((m.score for m in marks), Fraction(0)) for s, marks in self.students.items()}

    @property
    def mistakes(self) -> Counter[tuple[int, str]]:
        """How many students made each mistake, by exercise number and cause."""
        every = (pair for marks in self.students.values() for pair in enumerate(marks, 1))
        return Counter((number, mark.cause) for number, mark in every if mark.cause)

    @property
    def _say(self) -> Voice:
        return Voice(language(self.lang), DELTA_HANDOUT)

    def summary(self) -> Report:
        say, count = self._say, len(self.students)
        mean, most = (
            _shown(sum(self.totals.values(), Fraction(0)) / count),
            len(next(iter(self.students.values()))),
        )
        blocks: list[Block] = [
            say.paragraph("summary.students", count=count, mean=mean, total=most)
        ]
        cells: list[list[Text]] = [
            [str(times), str(number), say(f"cause.{cause}")]
            for (number, cause), times in self.mistakes.most_common()
        ]
        table = Table(
            [say("summary.count"), say("summary.exercise"), say("summary.mistake")], cells, "rcp"
        )
        blocks += [
            say.heading("summary.mistakes"),
            table if cells else say.paragraph("summary.no_mistakes"),
        ]
        if self.notices:
            blocks += [say.heading("summary.notices"), *map(Paragraph, self.notices)]
        return Report(Document(say.language("summary.title"), self.lang, blocks))

    def feedback(self, student: str) -> Report:
        say, marks = self._say, self.students[student]
        total = _shown(sum((mark.score for mark in marks), Fraction(0)))
        blocks: list[Block] = [say.paragraph("mark.total", total=total, count=len(marks))]
        for number, mark in enumerate(marks, 1):
            blocks.append(say.heading("mark.score", number=number, score=_shown(mark.score)))
            blocks.append(say.paragraph(*mark.feedback))
        return Report(Document(say.language("mark.title", student=student), self.lang, blocks))

    def rows(self) -> list[list[Cell]]:
        """The spreadsheet of marks."""
        say, totals, rows = self._say, self.totals, list[list[Cell]]()
        for student, marks in self.students.items():
            scores = [
                float(_shown(score)) for score in (*(m.score for m in marks), totals[student])
            ]
            notes = [
                f"({k}) {line(say.paragraph(*m.feedback).text)}"
                for k, m in enumerate(marks, 1)
                if m.cause
            ]
            rows.append([student, *scores, len(marks), " ".join(notes)])
        words = say.language
        numbers = [f"{words('book.exercise')} {k + 1}" for k in range(len(rows[0]) - 4)]
        ends = [words(f"book.{key}") for key in ("total", "out_of", "feedback")]
        return [[words("book.student"), *numbers, *ends], *rows]


def mark(
    exercises: "ExerciseSet | str | os.PathLike[str]",
    answers: str | Path,
    folder: str | Path | None = None,
    format: str = "html",
) -> Marks:
    """Mark a CSV or xlsx file of answers. With a `folder`, write the marks and feedback there."""
    drawn = exercises if isinstance(exercises, ExerciseSet) else ExerciseSet.load(exercises)
    words, given = language(drawn.lang), read_answers(Path(answers), drawn)
    students, notices = dict[str, list[Mark]](), given.notices
    for student, sheet in drawn.sheets.items():
        announce("Marking", len(students), len(drawn.sheets))
        students[student] = []
        for number, exercise in enumerate(sheet, 1):
            say = Voice(words, exercise.convention)
            result = _grade(say, exercise, given.lines.get((student, number), {}))
            students[student].append(result)
            where = {"student": quoted(student), "number": number}
            notices += [
                words("summary.notice", text=line(text), **where) for text in result.troubles
            ]
        if all(result.cause == "blank" for result in students[student]):
            notices.append(words("summary.absent", student=quoted(student)))
    marks = Marks(students, notices, drawn.lang)
    if folder is not None:
        write_files(_files(marks, Path(answers), Path(folder), format))
    return marks


def _grade(say: Voice, exercise: Exercise, lines: dict[int, Line]) -> Mark:
    if not lines:
        return wrong(say, "blank", say("mark.blank"))
    try:
        return exercise.grade(say, lines)
    except Unreadable as trouble:
        return replace(wrong(say, "unreadable", trouble.sentence), troubles=[trouble.sentence])


def _files(marks: Marks, answers: Path, folder: Path, kind: str) -> dict[Path, bytes]:
    spreadsheet = "xlsx" if answers.suffix.lower() == ".xlsx" else "csv"
    files = marks.summary().files(folder / f"summary.{kind}")
    files[folder / f"marks.{spreadsheet}"] = sheet_bytes(marks.rows(), spreadsheet)
    for done, (student, name) in enumerate(roster.file_names(marks.students).items()):
        announce("Writing feedback", done, len(marks.students))
        files |= marks.feedback(student).files(folder / "feedback" / f"{name}.{kind}")
    refuse_replacing(answers, files)
    _refuse_another_table(folder / f"marks.{spreadsheet}")
    return files


def _refuse_another_table(path: Path) -> None:
    """A teacher's own gradebook may well have the same name."""
    if not (path.is_file() and path.stat().st_size):
        return
    header = next(iter(read_sheet(path, lambda _: True).rows), [""])
    if header[-1] not in [language(code)("book.feedback") for code in LANGUAGES]:
        raise InputError(f"{path} exists, and holds another table; choose another folder")


def _shown(score: Fraction) -> str:
    return f"{float(round(score, 2)):g}"
