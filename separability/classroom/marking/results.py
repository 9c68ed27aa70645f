"""The marks of a class, as a summary, feedback, a spreadsheet and a gradebook."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from separability.arithmetic.numbers import show
from separability.classroom.exercise_set import ExerciseSet
from separability.classroom.kinds.credit import Mark
from separability.classroom.marking import feedback
from separability.classroom.marking.feedback import MarkedAnswer, in_hundredths
from separability.classroom.roster import is_canvas
from separability.classroom.setting import documents
from separability.classroom.spreadsheets import Cell
from separability.locales import language
from separability.model.convention import DELTA_HANDOUT
from separability.reports.document import Block, Document, Paragraph, Table, Text
from separability.reports.report import Report
from separability.reports.voice import Voice
from separability.reports.writers.plain import line
from separability.support.printing import printable


@dataclass(frozen=True)
class Marks:
    """The marks of a whole class, by each student's label, as `mark` returns them.

    Parameters
    ----------
    exercises : ExerciseSet
        The set that was marked.
    answered : dict of str to list of MarkedAnswer
        Each student's answers, with their marks.
    missing : list of str
        The students with no answers.
    notices : list of str
        Messages about files, lines and cells that could not be used.
    unusable : dict of str to list of str
        The unusable files of each missing student who did hand something in.
    recipients : dict of str to str
        The labels, by the prefixes of their files in feedback.zip.
    kept : dict of Path to Path
        Each edited file that was left as it was, and the new one beside it.

    Attributes
    ----------
    students : dict of str to list of Mark
        Each student's mark for each exercise.
    totals : dict of str to Fraction
        Each student's total points.
    mistakes : Counter
        How many students made each mistake, by exercise number and cause.

    Examples
    --------
    >>> import separability as sep
    >>> marks = sep.mark("homework", "homework/answers.xlsx")  # doctest: +SKIP
    >>> marks.summary().save("summary.html")  # doctest: +SKIP
    """

    exercises: ExerciseSet
    answered: dict[str, list[MarkedAnswer]]
    missing: list[str]
    notices: list[str]
    unusable: dict[str, list[str]] = field(default_factory=dict)
    recipients: dict[str, str] = field(default_factory=dict)
    kept: dict[Path, Path] = field(default_factory=dict)

    @property
    def students(self) -> dict[str, list[Mark]]:
        """Each student's mark for each exercise."""
        return {label: [each.mark for each in sheet] for label, sheet in self.answered.items()}

    def points(self, student: str) -> list[Fraction]:
        """List the points that a student earned.

        Parameters
        ----------
        student : str
            The student's label, which is a key of `totals`.

        Returns
        -------
        list of Fraction
            The points for each exercise.
        """
        pairs = zip(self.answered[student], self.exercises.assignment.points, strict=True)
        return [each.mark.score * points for each, points in pairs]

    @property
    def totals(self) -> dict[str, Fraction]:
        """Each student's total points."""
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
        """Write the teacher's summary.

        Returns
        -------
        Report
            The mean, the missing students, the notices and the common mistakes.
        """
        say, count = self._say, len(self.answered) - len(self.missing)
        mean = in_hundredths(sum(self.totals.values(), Fraction(0)) / (count or 1))
        blocks: list[Block] = [
            say.paragraph("summary.students", count=count, mean=mean, total=self._out_of)
        ]
        absent = [label for label in self.missing if label not in self.unusable]
        for key, labels in (("summary.missing", absent), ("summary.unusable", [*self.unusable])):
            if labels:
                names = say.listing(labels, len(labels))
                blocks.append(say.paragraph(key, count=len(labels), names=names))
        kept = [
            say.language("summary.kept", file=printable(old.name), new=printable(new.name))
            for old, new in self.kept.items()
        ]
        if notices := kept + self.notices:
            blocks += [say.heading("summary.notices"), *map(Paragraph, notices)]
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
        """Write one student's feedback.

        Parameters
        ----------
        student : str
            The student's label, which is a key of `totals`.

        Returns
        -------
        Report
            Their total, and the feedback on each exercise.
        """
        words, assignment = self._say.language, self.exercises.assignment
        total = in_hundredths(sum(self.points(student)))
        blocks: list[Block] = [self._say.paragraph("mark.total", total=total, points=self._out_of)]
        for k, answered in enumerate(self.answered[student]):
            say = answered.exercise.voice(words)
            blocks += feedback.section(
                say, k + 1, answered, assignment.points[k], assignment.texts[k]
            )
        title = documents.title(self.exercises, words("mark.title", student=student))
        return Report(Document(title, words.code, blocks, running_titles=True))

    def rows(self) -> list[list[Cell]]:
        """Lay out the spreadsheet of marks.

        Returns
        -------
        list of list
            A header, and then each student's name, any IDs, points, total and feedback.
        """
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
        """Lay out the totals for the course system that the roster came from.

        Returns
        -------
        list of list
            The rows to import. A student with no answers has no row.
        """
        graded = {
            s: float(in_hundredths(t)) for s, t in self.totals.items() if s not in self.missing
        }
        return gradebook(self.exercises, graded)


def gradebook(exercise_set: ExerciseSet, totals: Mapping[str, float]) -> list[list[Cell]]:
    """Lay out the totals like the roster's export, for the course system to import.

    Only the columns that identify students are kept, so an import changes no other grade. A student
    who is not in `totals` has no row, because importing an empty cell erases a grade.
    """
    header, assignment = exercise_set.header, exercise_set.assignment
    column = (
        assignment.column or assignment.title or language(exercise_set.lang)("sheet.usual_title")
    )
    rows: list[list[Cell]] = [[*header, column]]
    if is_canvas(header):
        rows.append(
            ["    Points Possible", *[""] * (len(header) - 1), float(sum(assignment.points))]
        )
    for student in exercise_set.students:
        if student.cells and student.label in totals:
            rows.append([*student.cells, totals[student.label]])
    return rows
