"""`mark`: what was handed in, into marks, feedback, and a summary of the class."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import TypeAlias

from separability.arithmetic.numbers import show
from separability.classroom import feedback, papers, roster
from separability.classroom.credit import Credit, Mark, unreadable, wrong
from separability.classroom.exercise import Exercise
from separability.classroom.feedback import Answered, in_hundredths
from separability.classroom.gradebook import gradebook
from separability.classroom.hand_ins import HandIns
from separability.classroom.lines import Lines, Unreadable
from separability.classroom.sets import ExerciseSet
from separability.classroom.spreadsheets import Cell, read_sheet, sheet_bytes
from separability.classroom.submissions import Submission
from separability.locales import LANGUAGES, Language, language
from separability.model.convention import DELTA_HANDOUT
from separability.readers.source import read_bytes
from separability.reports.document import Block, Document, Paragraph, Table, Text
from separability.reports.report import Report, files_of, format_of
from separability.reports.voice import Voice
from separability.reports.writers.plain import line
from separability.support.errors import InputError, quoted
from separability.support.progress import announce
from separability.support.saving import refuse_replacing, write_files

AnyPath: TypeAlias = "str | os.PathLike[str]"


@dataclass(frozen=True)
class Marks:
    """By each student's label. `notices` tell of files, lines and cells that could not be used."""

    exercises: ExerciseSet
    answered: dict[str, list[Answered]]
    missing: list[str]
    notices: list[str]

    @property
    def students(self) -> dict[str, list[Mark]]:
        return {label: [each.mark for each in sheet] for label, sheet in self.answered.items()}

    def points(self, student: str) -> list[Fraction]:
        pairs = zip(self.answered[student], self.exercises.assignment.points, strict=True)
        return [each.mark.score * points for each, points in pairs]

    @property
    def totals(self) -> dict[str, Fraction]:
        return {label: sum(self.points(label), Fraction(0)) for label in self.answered}

    @property
    def mistakes(self) -> Counter[tuple[int, str]]:
        """How many of those who handed in made each mistake, by exercise number and cause."""
        present = (marks for label, marks in self.students.items() if label not in self.missing)
        every = (pair for marks in present for pair in enumerate(marks, 1))
        return Counter((number, mark.cause) for number, mark in every if mark.cause)

    @property
    def _say(self) -> Voice:
        return Voice(language(self.exercises.lang), DELTA_HANDOUT)

    @property
    def _out_of(self) -> str:
        return show(sum(self.exercises.assignment.points))

    def summary(self) -> Report:
        say, count = self._say, len(self.answered) - len(self.missing)
        mean = in_hundredths(sum(self.totals.values(), Fraction(0)) / (count or 1))
        blocks: list[Block] = [
            say.paragraph("summary.students", count=count, mean=mean, total=self._out_of)
        ]
        if self.missing:
            names = say.listing(self.missing, len(self.missing))
            blocks.append(say.paragraph("summary.missing", count=len(self.missing), names=names))
        if self.notices:
            blocks += [say.heading("summary.notices"), *map(Paragraph, self.notices)]
        cells: list[list[Text]] = [
            [str(times), str(number), say(f"cause.{cause}")]
            for (number, cause), times in self.mistakes.most_common()
        ]
        header = [say("summary.count"), say("summary.exercise"), say("summary.mistake")]
        blocks.append(say.heading("summary.mistakes"))
        blocks.append(
            Table(header, cells, "rcp") if cells else say.paragraph("summary.no_mistakes")
        )
        return Report(Document(say.language("summary.title"), say.language.code, blocks))

    def feedback(self, student: str) -> Report:
        words, assignment = self._say.language, self.exercises.assignment
        total = in_hundredths(sum(self.points(student)))
        blocks: list[Block] = [self._say.paragraph("mark.total", total=total, points=self._out_of)]
        for k, answered in enumerate(self.answered[student]):
            say = Voice(words, answered.exercise.convention)
            blocks += feedback.section(
                say, k + 1, answered, assignment.points[k], assignment.texts[k]
            )
        title = papers.title(self.exercises, words("mark.title", student=student))
        return Report(Document(title, words.code, blocks, running_titles=True))

    def rows(self) -> list[list[Cell]]:
        """The spreadsheet of marks. If the roster had IDs, they follow the names."""
        say, words, students = self._say, self._say.language, self.exercises.students
        codes = list(dict.fromkeys(heading for student in students for heading in student.codes))
        numbers = [
            f"{words('book.exercise')} {k + 1}"
            for k in range(len(self.exercises.assignment.points))
        ]
        ends = [words(f"book.{key}") for key in ("total", "out_of", "feedback")]
        rows: list[list[Cell]] = [[words("book.student"), *codes, *numbers, *ends]]
        for student in students:
            points = self.points(student.label)
            scores = [
                float(in_hundredths(each))
                for each in (*points, sum(points), sum(self.exercises.assignment.points))
            ]
            notes = [
                f"({k}) {line(say.paragraph(*each.mark.feedback).text)}"
                for k, each in enumerate(self.answered[student.label], 1)
                if each.mark.cause
            ]
            rows.append(
                [student.name, *(student.codes.get(c, "") for c in codes), *scores, " ".join(notes)]
            )
        return rows

    def gradebook(self) -> list[list[Cell]]:
        """For the course system that the roster came from."""
        graded = {
            s: float(in_hundredths(t)) for s, t in self.totals.items() if s not in self.missing
        }
        return gradebook(self.exercises, graded)


def mark(
    exercises: "ExerciseSet | AnyPath",
    answers: "AnyPath | Iterable[AnyPath]",
    folder: str | Path | None = None,
    format: str = "html",
) -> Marks:
    """Mark the `answers`: one or many answer files, spreadsheets, folders or zips of them.

    With a `folder`, write the marks, the summary and the feedback there.
    """
    drawn = exercises if isinstance(exercises, ExerciseSet) else ExerciseSet.load(exercises)
    format_of(Path(f"summary.{format}"))
    paths = list(map(Path, [answers] if isinstance(answers, str | os.PathLike) else answers))
    given, words = HandIns(paths, drawn), language(drawn.lang)
    notices, by_student = given.notices, defaultdict(list)
    for submission in given.submissions:
        if submission.lines:
            by_student[submission.student].append(submission)
    # A teacher who types in papers may well leave the inequalities out, for everyone.
    typed = any(_has_inequalities(each) for each in given.submissions if each.saved is None)
    credit = drawn.assignment.credit
    credits = {True: credit, False: credit if typed else replace(credit, inequalities=Fraction(0))}
    answered: dict[str, list[Answered]] = {}
    for label, sheet in drawn.sheets.items():
        announce("Marking", len(answered), len(drawn.sheets))
        chosen = _chosen(by_student[label], len(sheet), words, notices)
        answered[label] = []
        for number, source in enumerate(chosen, 1):
            exercise = (
                (drawn.versions.get(source.version) or sheet)[number - 1]
                if source
                else sheet[number - 1]
            )
            lines = source.lines.get(number, {}) if source else {}
            result = _grade(
                words, exercise, lines, credits[bool(source and source.saved is not None)]
            )
            answered[label].append(Answered(exercise, lines, result))
            for trouble in result.troubles:
                about = words(
                    "summary.notice",
                    student=quoted(label),
                    number=number,
                    text=line(trouble.sentence),
                )
                notices.append(f"{trouble.where}: {about}" if trouble.where else about)
    marks = Marks(
        drawn, answered, [label for label in drawn.sheets if not by_student[label]], notices
    )
    if folder is not None:
        write_files(_files(marks, given.files, Path(folder), format))
    return marks


def _has_inequalities(submission: Submission) -> bool:
    return any(
        "inequality" in each.cells for lines in submission.lines.values() for each in lines.values()
    )


def _chosen(
    submissions: list[Submission], size: int, words: Language, notices: list[str]
) -> list[Submission | None]:
    """For each exercise, the first that speaks of it. An answer file speaks even by a blank."""
    speaking = [
        [each for each in submissions if each.saved is not None or number in each.lines]
        for number in range(1, size + 1)
    ]
    if any(len(sources) > 1 for sources in speaking):
        used = list(dict.fromkeys(sources[0].source for sources in speaking if sources))
        every = "; ".join(each.source for each in submissions)
        student = quoted(submissions[0].student)
        notices.append(words("summary.twice", student=student, files=every, used="; ".join(used)))
    return [next(iter(sources), None) for sources in speaking]


def _grade(words: Language, exercise: Exercise, lines: Lines, credit: Credit) -> Mark:
    say = Voice(words, exercise.convention)
    if not lines:
        return wrong(say, "blank", say("mark.blank"))
    try:
        return exercise.grade(say, lines, credit)
    except Unreadable as trouble:
        return unreadable(trouble)


def _files(marks: Marks, inputs: list[Path], folder: Path, kind: str) -> dict[Path, bytes]:
    spreadsheet = "xlsx" if inputs and inputs[0].suffix.lower() == ".xlsx" else "csv"
    files = marks.summary().files(folder / f"summary.{kind}")
    files[folder / f"marks.{spreadsheet}"] = sheet_bytes(marks.rows(), spreadsheet)
    if marks.exercises.header:
        files[folder / "to-import.csv"] = sheet_bytes(marks.gradebook(), "csv")
    names = roster.file_names(marks.answered).items()
    pages = {
        folder / "feedback" / f"{name}.{kind}": marks.feedback(s).document for s, name in names
    }
    files |= files_of(pages)
    existing = [path for path in files if path.exists() and path.parent == folder]
    for source in inputs:
        refuse_replacing(source, existing)
    _refuse_another_table(folder / f"marks.{spreadsheet}")
    return files


def _refuse_another_table(path: Path) -> None:
    """A teacher's own gradebook may well have the same name."""
    if not (path.is_file() and path.stat().st_size):
        return
    header = next(iter(read_sheet(read_bytes(path), str(path), lambda _: True).rows), [""])
    if header[-1] not in [language(code)("book.feedback") for code in LANGUAGES]:
        raise InputError(f"{path} exists, and holds another table; choose another folder")
