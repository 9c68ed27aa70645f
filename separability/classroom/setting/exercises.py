"""`exercises`: a set for a class, or more sheets for a set that is already out."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

from separability.classroom.assignment import (
    MOST_VERSIONS,
    Assignment,
    Plan,
    integer_within,
    read_plan,
)
from separability.classroom.exercise_set import FILE_NAME, FORMAT, ExerciseSet, digest
from separability.classroom.kinds import KINDS, USUAL_KINDS, problems
from separability.classroom.kinds.exercise import ExerciseSpec
from separability.classroom.kinds.training_runs import MOST_CORRECTIONS
from separability.classroom.roster import (
    MOST_STUDENTS,
    Roster,
    Student,
    StudentIndex,
    distinct_students,
    normalised,
)
from separability.classroom.setting import documents, drawing
from separability.classroom.setting.roster_file import read_roster
from separability.learners.rules import neuron_rule
from separability.locales import Language, language
from separability.model.convention import Convention
from separability.readers.stored import stored_kind
from separability.reports.report import format_of
from separability.support.errors import InputError
from separability.support.progress import announce
from separability.support.saving import refuse_overwriting, write_files

type Students = int | Iterable[str] | str | os.PathLike[str] | None


def exercises(
    students: Students = None,
    folder: str | Path | None = None,
    seed: int = 0,
    lang: str = "en",
    format: str = "html",
    *,
    assignment: str | Path | None = None,
    inputs: int = 3,
    kinds: Iterable[str] = USUAL_KINDS,
    rule: str = "delta",
    corrections: int = 4,
    convention: Convention | None = None,
    versions: int = 0,
    spreadsheet: str = "xlsx",
    add: bool = False,
    names: str | Iterable[str] = (),
    ids: str | Iterable[str] = (),
) -> ExerciseSet:
    """Draw a sheet of exercises for each student.

    Parameters
    ----------
    students : int, iterable of str or path, optional
        The number of students, their names, or a roster's file. Only an exam with `versions` can do
        without it.
    folder : str or Path, optional
        Where to write the sheets, the key, an empty spreadsheet of answers and set.json. If it
        holds this set already, new students join it and no other sheet changes. By default nothing
        is written.
    seed : int, default 0
        The seed of the random choices.
    lang : {"en", "es"}, default "en"
        The language of the text.
    format : {"html", "pdf", "tex", "md", "txt"}, default "html"
        The format of the sheets and the key.
    assignment : str or Path, optional
        A TOML file that describes the assignment, for which the other settings are defaults.
    inputs : int, default 3
        The number of inputs of each truth table.
    kinds : iterable of str, default ("inequalities", "training", "network")
        The kind of each exercise. The others are "points", "number-line", "no-bias", "feature",
        "reading" and "backprop".
    rule : {"delta", "perceptron", "hebb", "adaline"}, default "delta"
        The learning rule of the training exercises.
    corrections : int, default 4
        The number of corrections in a training exercise.
    convention : Convention, optional
        How neurons are written. The default is the rule's own convention.
    versions : int, default 0
        The number of versions of an exam, up to 26. With 0, each student has their own sheet.
    spreadsheet : str, default "xlsx"
        The extension of the spreadsheet of answers.
    add : bool, default False
        Whether `students` has only new students, to add to the folder's set.
    names, ids : str or iterable of str, optional
        The headings or numbers of the roster's columns of names and of IDs. By default they are
        detected.

    Returns
    -------
    ExerciseSet
        The set, whose `sheets` hold each student's exercises. Give it to `mark`.

    Raises
    ------
    InputError
        If the roster or a setting is not valid, or the folder holds a different set.

    Examples
    --------
    >>> import separability as sep
    >>> list(sep.exercises(["Student A", "Student B"], kinds=["inequalities"]).sheets)
    ['Student A', 'Student B']
    """
    usual = ExerciseSpec(
        "",
        integer_within(inputs, "inputs", 2, problems.MOST_INPUTS),
        convention or neuron_rule(rule).convention,
        rule,
        integer_within(corrections, "corrections", 1, MOST_CORRECTIONS),
    )
    if not (specs := [replace(usual, kind=KINDS[kind].kind) for kind in kinds]):
        raise InputError(f"name at least one of the kinds {', '.join(KINDS)}")
    plan = Plan(
        Assignment.usual(len(specs)), specs, integer_within(versions, "versions", 0, MOST_VERSIONS)
    )
    if assignment is not None:
        plan = read_plan(Path(assignment), plan, convention)
    if isinstance(students, str | os.PathLike):
        roster = read_roster(Path(students), _columns(names), _columns(ids))
    else:
        roster = _roster(students, plan.versions, language(lang))
    fresh = ExerciseSet(seed, lang, {}, [], plan.assignment, roster.header, _recipe(plan))
    if plan.versions:
        fresh = replace(fresh, versions=drawing.versions(Random(seed), plan.specs, plan.versions))
    if folder is None:
        return _with_roster(fresh, roster, plan, add)
    format_of(Path(f"sheet.{format}"))
    earlier = _existing_set(Path(folder), fresh, plan)
    exercise_set = _with_roster(earlier or fresh, roster, plan, add)
    newcomers = exercise_set.students[len(earlier.students) :] if earlier else exercise_set.students
    if earlier and len(newcomers) == len(roster.students) and not add:
        raise InputError(
            f"{folder} holds a set for other students; choose another folder, or say --add"
        )
    if earlier and add and not newcomers:
        raise InputError(
            "all of those are in the set already; give a namesake an ID, or an initial"
        )
    files = documents.files(exercise_set, Path(folder), format, named=students is not None)
    files |= documents.spreadsheets(exercise_set, newcomers, Path(folder), spreadsheet)
    sources = [Path(each) for each in (students, assignment) if isinstance(each, str | os.PathLike)]
    for path in files:
        refuse_overwriting(path, sources)
    write_files(files)
    return exercise_set


def _columns(given: str | Iterable[str]) -> list[str]:
    """Headings or numbers of columns, from a list or from one text with commas."""
    return [
        each.strip() for each in (given.split(",") if isinstance(given, str) else given) if each
    ]


def _roster(students: int | Iterable[str] | None, versions: int, say: Language) -> Roster:
    """Make a roster from a list of names, a number of students, or an exam's versions."""
    if students is None:
        if not versions:
            raise InputError("give a roster or a number of students, or for an exam --versions")
        students = [say("sheet.version", letter=chr(ord("A") + k)) for k in range(versions)]
    if isinstance(students, int | np.integer):
        if not 0 < students <= MOST_STUDENTS:
            raise InputError(f"the number of students must be 1 to {MOST_STUDENTS:,}")
        students = [say("sheet.student", number=f"{k + 1:03}") for k in range(students)]
    return Roster(
        distinct_students(((k, Student(str(name))) for k, name in enumerate(students)), "name")
    )


def _recipe(plan: Plan) -> str:
    """Hash the settings that determine the sheets, so that a later call can be matched to them."""
    stored = [None if w.problem is None else problems.to_json(w.problem) for w in plan.specs]
    settings = [vars(replace(each, problem=None)) for each in plan.specs]
    return digest([stored, settings, plan.versions])


def _generator(seed: int, student: Student) -> Random:
    """Return a student's own random generator, so that their sheet depends on no other student."""
    return Random(f"{seed} {normalised(student.id or student.name)}")


def _existing_set(folder: Path, fresh: ExerciseSet, plan: Plan) -> ExerciseSet | None:
    """Load the set that the folder holds, if any, and refuse one drawn with other settings.

    Without its file, a set that has been handed out cannot be marked, so that is never lost.
    """
    refuse_overwriting(path := folder / FILE_NAME, kind=stored_kind(FORMAT))
    if not (path.is_file() and path.stat().st_size):
        if answers := next(folder.glob("answers.*"), None):
            raise InputError(
                f"{answers} may hold students' answers; move it, or choose another folder"
            )
        return None
    earlier = ExerciseSet.load(path)
    if earlier.recipe:
        is_same = earlier.recipe == fresh.recipe
    else:  # version 1 kept no record of its settings
        first = earlier.students[0]
        is_same = earlier.sheets[first.label] == drawing.first_draw(
            _generator(fresh.seed, first), plan.specs
        )
    if not is_same or (earlier.seed, earlier.lang) != (fresh.seed, fresh.lang):
        raise InputError(
            f"{path} records a different set of exercises; choose another folder, or to add "
            "students give the same seed, options and assignment"
        )
    return replace(earlier, assignment=fresh.assignment, recipe=fresh.recipe)


def _with_roster(exercise_set: ExerciseSet, roster: Roster, plan: Plan, add: bool) -> ExerciseSet:
    """Return the set with the roster's new students at its end, each with a sheet.

    Those already in it keep their sheets and take the roster's details.
    """
    known, versions = StudentIndex(exercise_set.students), list(exercise_set.versions.values())
    header = (
        exercise_set.header if (add and exercise_set.header) or not roster.header else roster.header
    )
    students = {
        each.label: _with_header(header, exercise_set.header, each)
        for each in exercise_set.students
    }
    sheets, matched = dict(exercise_set.sheets), set()
    for done, given in enumerate(roster.students):
        announce("Drawing exercises", done, len(roster.students))
        student, same = _with_header(header, roster.header, given), known.same_as(given)
        if same and same.label not in matched:
            matched.add(same.label)
            if student.cells:
                kept = "" if student.label == same.label else same.label
                students[same.label] = replace(student, first_label=kept)
            continue
        if student.label in sheets:
            raise InputError(f"{student.label} is in the set twice; give each an ID of their own")
        if versions:
            sheets[student.label] = versions[len(students) % len(versions)]
        else:
            sheets[student.label] = drawing.sheet(
                _generator(exercise_set.seed, student), plan.specs
            )
        students[student.label] = student
    return replace(exercise_set, students=list(students.values()), sheets=sheets, header=header)


def _with_header(header: tuple[str, ...], own_header: tuple[str, ...], student: Student) -> Student:
    """Rearrange a student's cells from `own_header` to `header`.

    With no ID under that header, a student can have no line in the gradebook.
    """
    cells = dict(zip(own_header, student.cells, strict=False))
    is_known = bool(student.codes.keys() & set(header))
    return replace(student, cells=tuple(cells.get(name, "") for name in header) if is_known else ())
