"""`mark`: what was handed in, into marks, feedback, and a summary of the class."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from separability.classroom.exercise_set import ExerciseSet
from separability.classroom.kinds.answers import Lines, Unreadable
from separability.classroom.kinds.credit import Credit, Mark, unreadable, wrong
from separability.classroom.kinds.exercise import Exercise
from separability.classroom.marking.collecting import SubmissionCollector
from separability.classroom.marking.feedback import MarkedAnswer
from separability.classroom.marking.results import Marks
from separability.classroom.marking.writing import write_marks
from separability.classroom.submission import Submission
from separability.locales import Language, language
from separability.model.convention import DELTA_HANDOUT
from separability.reports.report import format_of
from separability.reports.voice import Voice
from separability.reports.writers.plain import line
from separability.support.errors import quoted
from separability.support.printing import printable
from separability.support.progress import announce

type AnyPath = str | os.PathLike[str]


def mark(
    exercises: ExerciseSet | AnyPath,
    answers: AnyPath | Iterable[AnyPath],
    folder: str | Path | None = None,
    format: str = "html",
) -> Marks:
    """Mark the students' answers to a set of exercises.

    Parameters
    ----------
    exercises : ExerciseSet or path
        The set, its file set.json, or the folder that holds it.
    answers : path or iterable of paths
        Answer files, spreadsheets, or folders or zips of them.
    folder : str or Path, optional
        Where to write the marks, the summary and the feedback, and feedback.zip if the answers came
        from Moodle or Canvas. A file that was edited there is kept, and the new one is written
        beside it. By default nothing is written.
    format : {"html", "pdf", "tex", "md", "txt"}, default "html"
        The format of the summary and the feedback.

    Returns
    -------
    Marks
        Its `totals` has each student's points, `missing` lists those with no answers, and `notices`
        tells of anything that could not be used.

    Raises
    ------
    InputError
        If the set cannot be read, or the format is unknown.

    Examples
    --------
    >>> import separability as sep
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     homework = sep.exercises(["Student A"], folder, format="txt", kinds=["inequalities"])
    ...     marks = sep.mark(homework, f"{folder}/answers.xlsx")  # still blank
    >>> marks.missing
    ['Student A']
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
    unusable = {
        label: given.unusable[label]
        for label in exercise_set.sheets
        if label in given.unusable and not any(each.lines for each in by_student[label])
    }
    for label in exercise_set.sheets:
        announce("Marking", len(answered), len(exercise_set.sheets))
        notices += _repeat_notices(words, by_student[label])
        notices += _emptier_notices(words, by_student[label])
        answered[label] = list(
            _mark_sheet(exercise_set, label, by_student[label], with_inequalities)
        )
        if label in unusable:
            told = _unusable_mark(words, unusable[label])
            answered[label] = [replace(each, mark=told) for each in answered[label]]
        notices += _unreadable_notices(words, label, answered[label])
    missing = [label for label, sheet in answered.items() if not any(each.lines for each in sheet)]
    if exercise_set.header and (
        unlisted := [each.label for each in exercise_set.students if not each.cells]
    ):
        notices.append(words("summary.not_imported", names=", ".join(unlisted)))
    marks = Marks(exercise_set, answered, missing, notices, unusable, given.recipients)
    return marks if folder is None else write_marks(marks, given.files, Path(folder), format)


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


def _emptier_notices(words: Language, submissions: list[Submission]) -> Iterator[str]:
    """Yield a notice if a student's latest sheet lacks much of a file that it replaces.

    That is a whole exercise, or half of the lines.
    """
    own = [each for each in submissions if not each.is_from_teacher and each.lines]
    if not (own and own[0].is_saved_sheet):
        return
    latest, fullest = own[0], max(own, key=lambda each: (len(each.lines), each.line_count))
    if fullest.lines.keys() - latest.lines.keys() or 2 * latest.line_count <= fullest.line_count:
        yield words(
            "summary.emptier",
            student=quoted(latest.student),
            latest=printable(latest.source),
            earlier=printable(fullest.source),
            few=latest.line_count,
            many=fullest.line_count,
        )


def _unusable_mark(words: Language, sources: list[str]) -> Mark:
    """Return the mark of a student who handed in only files that could not be used."""
    names = ", ".join(dict.fromkeys(printable(Path(source).name) for source in sources))
    say = Voice(words, DELTA_HANDOUT)
    return wrong(say, "unreadable", say("summary.your_upload", files=names))


def _unreadable_notices(words: Language, label: str, sheet: list[MarkedAnswer]) -> Iterator[str]:
    """Yield a notice for each of a student's cells that could not be read."""
    for number, answered in enumerate(sheet, 1):
        for error in answered.mark.read_errors:
            text = line(error.sentence)
            about = words("summary.notice", student=quoted(label), number=number, text=text)
            yield f"{error.where}: {about}" if error.where else about


def _grade(words: Language, exercise: Exercise, lines: Lines, credit: Credit) -> Mark:
    """Mark one exercise, even if its answer is blank or unreadable."""
    say = exercise.voice(words)
    if not lines:
        return wrong(say, "blank", say("mark.blank"))
    try:
        return exercise.grade(say, lines, credit)
    except Unreadable as error:
        return unreadable(error)
