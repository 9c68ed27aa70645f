"""`mark`: what was handed in, into marks, feedback, and a summary of the class."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

from separability.arithmetic.numbers import show
from separability.classroom import roster
from separability.classroom.exercise_set import ExerciseSet
from separability.classroom.kinds.answers import Lines, Unreadable
from separability.classroom.kinds.credit import Credit, Mark, unreadable, wrong
from separability.classroom.kinds.exercise import Exercise
from separability.classroom.marking import feedback
from separability.classroom.marking.collecting import SubmissionCollector
from separability.classroom.marking.feedback import MarkedAnswer, in_hundredths
from separability.classroom.roster import is_canvas
from separability.classroom.setting import documents
from separability.classroom.spreadsheets import Cell, read_sheet, sheet_bytes
from separability.classroom.submission import Submission
from separability.locales import LANGUAGES, Language, language
from separability.model.convention import DELTA_HANDOUT
from separability.readers.source import read_bytes
from separability.reports.document import Block, Document, Paragraph, Table, Text
from separability.reports.report import Report, files_of, format_of
from separability.reports.voice import Voice
from separability.reports.writers.plain import line
from separability.support.errors import quoted
from separability.support.progress import announce
from separability.support.saving import FileKind, refuse_overwriting, write_files

type AnyPath = str | os.PathLike[str]


@dataclass(frozen=True)
class Marks:
    """The marks of a whole class, by each student's label.

    `missing` lists those with no answers. `notices` tell of files, lines and cells that could not
    be used.
    """

    exercises: ExerciseSet
    answered: dict[str, list[MarkedAnswer]]
    missing: list[str]
    notices: list[str]

    @property
    def students(self) -> dict[str, list[Mark]]:
        """Each student's mark for each exercise."""
        return {label: [each.mark for each in sheet] for label, sheet in self.answered.items()}

    def points(self, student: str) -> list[Fraction]:
        """Return the points that a student earned on each exercise."""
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
        """Return the teacher's report: the mean, who is missing, notices and common mistakes."""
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
        """Return one student's page of feedback."""
        words, assignment = self._say.language, self.exercises.assignment
        total = in_hundredths(sum(self.points(student)))
        blocks: list[Block] = [self._say.paragraph("mark.total", total=total, points=self._out_of)]
        for k, answered in enumerate(self.answered[student]):
            say = Voice(words, answered.exercise.convention)
            blocks += feedback.section(
                say, k + 1, answered, assignment.points[k], assignment.texts[k]
            )
        title = documents.title(self.exercises, words("mark.title", student=student))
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
        """Return the rows to import into the course system that the roster came from."""
        graded = {
            s: float(in_hundredths(t)) for s, t in self.totals.items() if s not in self.missing
        }
        return gradebook(self.exercises, graded)


def mark(
    exercises: ExerciseSet | AnyPath,
    answers: AnyPath | Iterable[AnyPath],
    folder: str | Path | None = None,
    format: str = "html",
) -> Marks:
    """Mark the `answers`: one or many answer files, spreadsheets, folders or zips of them.

    With a `folder`, write the marks, the summary and the feedback there.
    """
    exercise_set = exercises if isinstance(exercises, ExerciseSet) else ExerciseSet.load(exercises)
    format_of(Path(f"summary.{format}"))
    paths = list(map(Path, [answers] if isinstance(answers, str | os.PathLike) else answers))
    given = SubmissionCollector(paths, exercise_set, None if folder is None else Path(folder))
    words, notices, by_student = language(exercise_set.lang), given.notices, defaultdict(list)
    for submission in given.submissions:
        by_student[submission.student].append(submission)
    with_inequalities = _sources_with_inequalities(given.submissions)
    answered: dict[str, list[MarkedAnswer]] = {}
    for label in exercise_set.sheets:
        announce("Marking", len(answered), len(exercise_set.sheets))
        notices += _repeat_notices(words, by_student[label])
        answered[label] = list(
            _mark_sheet(exercise_set, label, by_student[label], with_inequalities)
        )
        notices += _unreadable_notices(words, label, answered[label])
    missing = [label for label, sheet in answered.items() if not any(each.lines for each in sheet)]
    if exercise_set.header and (
        unlisted := [each.label for each in exercise_set.students if not each.cells]
    ):
        notices.append(words("summary.not_imported", names=", ".join(unlisted)))
    marks = Marks(exercise_set, answered, missing, notices)
    if folder is not None:
        write_files(_files(marks, given.files, Path(folder), format))
    return marks


def _sources_with_inequalities(submissions: list[Submission]) -> set[str]:
    """Return the files in which written inequalities count towards the mark.

    A teacher who types in papers may well leave them out.
    """
    with_some = {each.source for each in submissions if each.has_inequalities}
    students = [each for each in submissions if not each.is_from_teacher]
    are_asked = any(each.is_saved_sheet or each.source in with_some for each in students)
    return with_some | {each.source for each in students if are_asked}


def _submissions_that_count(submissions: list[Submission]) -> list[Submission]:
    """The submissions to mark, from a student's list with the newest first.

    Earlier ones override later ones, line by line. The teacher's spreadsheets come first, and then
    the student's newest saved sheet or, failing that, all their spreadsheets.
    """
    own = [each for each in submissions if not each.is_from_teacher and each.lines]
    latest = own[:1] if own and own[0].is_saved_sheet else own
    return [each for each in submissions if each.is_from_teacher] + latest


def _mark_sheet(
    exercise_set: ExerciseSet,
    label: str,
    submissions: list[Submission],
    with_inequalities: set[str],
) -> Iterator[MarkedAnswer]:
    """Merge one student's submissions, and mark each exercise of their sheet."""
    words, sources = language(exercise_set.lang), _submissions_that_count(submissions)
    version = sources[0].version if sources else ""
    sources = [each for each in sources if each.version == version]
    for number, exercise in enumerate(
        exercise_set.versions.get(version) or exercise_set.sheets[label], 1
    ):
        lines: Lines = {}
        for source in reversed(sources):
            lines |= source.lines.get(number, {})
        credit = exercise_set.assignment.credit
        if not any(source.source in with_inequalities for source in sources):
            credit = replace(credit, inequalities=Fraction(0))
        yield MarkedAnswer(exercise, lines, _grade(words, exercise, lines, credit))


def _repeat_notices(words: Language, submissions: list[Submission]) -> list[str]:
    """Return a notice if a student answered more than once, which says what files were used."""
    places = [(n, part) for each in submissions for n, own in each.lines.items() for part in own]
    if len(set(places)) == len(places) and sum(each.is_saved_sheet for each in submissions) < 2:
        return []
    every, used = (
        "; ".join(each.source for each in s)
        for s in (submissions, _submissions_that_count(submissions))
    )
    return [words("summary.twice", student=quoted(submissions[0].student), files=every, used=used)]


def _unreadable_notices(words: Language, label: str, sheet: list[MarkedAnswer]) -> Iterator[str]:
    """Yield a notice for each of a student's cells that could not be read."""
    for number, answered in enumerate(sheet, 1):
        for error in answered.mark.read_errors:
            text = line(error.sentence)
            about = words("summary.notice", student=quoted(label), number=number, text=text)
            yield f"{error.where}: {about}" if error.where else about


def _grade(words: Language, exercise: Exercise, lines: Lines, credit: Credit) -> Mark:
    """Mark one exercise, even if its answer is blank or unreadable."""
    say = Voice(words, exercise.convention)
    if not lines:
        return wrong(say, "blank", say("mark.blank"))
    try:
        return exercise.grade(say, lines, credit)
    except Unreadable as error:
        return unreadable(error)


def _files(marks: Marks, inputs: list[Path], folder: Path, kind: str) -> dict[Path, bytes]:
    """Return the marks, gradebook, summary and feedback by path, refusing unsafe overwrites."""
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
    ends = [language(code)("book.feedback") for code in LANGUAGES]
    kinds = {
        f"marks.{spreadsheet}": _table_kind(lambda header: header[-1] in ends),
        "to-import.csv": _table_kind(lambda header: tuple(header[:-1]) == marks.exercises.header),
    }
    for path in files:
        if path.parent == folder:
            refuse_overwriting(path, inputs, kinds.get(path.name))
    return files


def _table_kind(is_ours: Callable[[list[str]], bool]) -> FileKind:
    """Return the kind of file that a table of marks may overwrite, which its header tells.

    A teacher's own gradebook may have the same name.
    """

    def recognises(path: Path) -> bool:
        rows = read_sheet(read_bytes(path), str(path), lambda _: True).rows
        return is_ours(next(iter(rows), [""]))

    return FileKind("a table of these marks", recognises)


def gradebook(exercise_set: ExerciseSet, totals: Mapping[str, float]) -> list[list[Cell]]:
    """Lay out the totals like the roster's export, for the course system to import.

    Only the columns that identify students are kept, so an import changes no other grade. A student
    who is not in `totals` is left without a grade.
    """
    header, assignment = exercise_set.header, exercise_set.assignment
    column = (
        assignment.column or assignment.title or language(exercise_set.lang)("sheet.usual_title")
    )
    rows: list[list[Cell]] = [[*header, column]]
    if canvas := is_canvas(header):
        rows.append(
            ["    Points Possible", *[""] * (len(header) - 1), float(sum(assignment.points))]
        )
    for student in exercise_set.students:
        if student.cells:
            rows.append([*student.cells, totals.get(student.label, "" if canvas else "-")])
    return rows
