"""`exercises`: a sheet for each student, the key, and the spreadsheet for their answers."""

import os
from collections.abc import Iterable
from pathlib import Path
from random import Random

import numpy as np

from separability.classroom import answers, roster
from separability.classroom.exercise import Wishes
from separability.classroom.kinds import KINDS, USUAL_KINDS
from separability.classroom.sets import FILE_NAME, FORMAT, ExerciseSet
from separability.classroom.spreadsheets import sheet_bytes
from separability.learners.lookup import neuron_rule
from separability.locales import Language, language
from separability.model.convention import DELTA_HANDOUT, Convention
from separability.readers.stored import refuse_other_kind
from separability.reports.document import Block, Document, Heading
from separability.reports.report import Report, format_of
from separability.reports.voice import Voice
from separability.support.errors import InputError
from separability.support.progress import announce
from separability.support.saving import refuse_replacing, write_files


def exercises(
    students: "int | Iterable[str] | str | os.PathLike[str]",
    folder: str | Path | None = None,
    seed: int = 0,
    lang: str = "en",
    format: str = "html",
    *,
    inputs: int = 3,
    kinds: Iterable[str] = USUAL_KINDS,
    rule: str = "delta",
    corrections: int = 4,
    convention: Convention | None = None,
    spreadsheet: str = "xlsx",
) -> ExerciseSet:
    """Draw a sheet for each of a number of students, a list of names, or a roster's file.

    A sheet depends only on the seed, the settings and the student's name. With a `folder`, the
    sheets, the key, an empty spreadsheet of answers and the set's own file are written there.
    """
    if not (chosen := [KINDS[kind] for kind in kinds]):
        raise InputError(f"name at least one of the kinds {', '.join(KINDS)}")
    if inputs not in (2, 3, 4) or corrections not in range(1, 9):
        raise InputError("exercises have 2 to 4 inputs, and 1 to 8 corrections")
    if folder is not None:
        format_of(Path(f"sheet.{format}"))
        _refuse_answers_in(Path(folder))
    usual = neuron_rule(rule).convention
    wishes = Wishes(inputs, convention or usual, rule, corrections)
    names, sheets = _names(students, language(lang)), {}
    for done, name in enumerate(names):
        announce("Drawing exercises", done, len(names))
        rng = Random(f"{seed} {roster.identity(name)}")
        sheets[name] = [kind.draw(rng, wishes) for kind in chosen]
    drawn = ExerciseSet(seed, lang, sheets)
    if folder is not None:
        _refuse_another_set(Path(folder, FILE_NAME), drawn)
        files = _files(drawn, Path(folder), format, spreadsheet)
        if isinstance(students, str | os.PathLike):
            refuse_replacing(Path(students), files)
        write_files(files)
    return drawn


def _names(students: "int | Iterable[str] | str | os.PathLike[str]", say: Language) -> list[str]:
    if isinstance(students, str | os.PathLike):
        return roster.read_roster(Path(students))
    if isinstance(students, int | np.integer):
        if not 0 < students <= roster.MOST_STUDENTS:
            raise InputError(f"the number of students must be 1 to {roster.MOST_STUDENTS:,}")
        students = [say("sheet.student", number=f"{k + 1:03}") for k in range(students)]
    return roster.distinct(enumerate(map(str, students)), "name")


def _refuse_answers_in(folder: Path) -> None:
    for path in folder.glob("answers.*"):
        raise InputError(f"{path} may hold students' answers; move it, or choose another folder")


def _refuse_another_set(path: Path, drawn: ExerciseSet) -> None:
    """Without its file, a set that has been handed out cannot be marked."""
    refuse_other_kind(path, FORMAT)
    if path.is_file() and path.stat().st_size and ExerciseSet.load(path) != drawn:
        raise InputError(f"{path} records a different set of exercises; choose another folder")


def _files(drawn: ExerciseSet, folder: Path, kind: str, spreadsheet: str) -> dict[Path, bytes]:
    words, files = language(drawn.lang), {folder / FILE_NAME: drawn.to_json()}
    plain = Voice(words, DELTA_HANDOUT)
    key: list[Block] = [plain.paragraph("sheet.key_note")]
    everyone: list[Block] = [plain.paragraph("sheet.all_note", count=len(drawn.sheets))]
    filled = [answers.header(drawn)]

    def add(name: str, title: str, blocks: list[Block]) -> None:
        files.update(Report(Document(title, drawn.lang, blocks)).files(folder / f"{name}.{kind}"))

    for done, (student, file) in enumerate(roster.file_names(drawn.sheets).items()):
        announce("Writing sheets", done, len(drawn.sheets))
        first = drawn.sheets[student][0]
        say = Voice(words, first.convention)
        sheet: list[Block] = [say.paragraph(say.rule(first.table))]
        key.append(Heading(student, 1))
        for number, exercise in enumerate(drawn.sheets[student], 1):
            name, solved = say(f"sheet.{exercise.kind}"), exercise.solution(say)
            heading = say.heading("sheet.exercise", number=number, name=name)
            sheet += [heading, *exercise.task(say)]
            key += [heading, exercise.across(say), *solved.blocks]
            filled += [[student, str(number), *line] for line in solved.lines]
        add(f"sheets/{file}", title := words("sheet.title", student=student), sheet)
        everyone += [Heading(title, 1), *sheet]
    announce("Writing the key")
    add("all-sheets", words("sheet.all_title"), everyone)
    add("key", words("sheet.key_title"), key)
    blank = filled[:1] + [row[:3] + [""] * (len(row) - 3) for row in filled[1:]]
    files[folder / f"key-answers.{spreadsheet}"] = sheet_bytes(filled, spreadsheet)
    files[folder / f"answers.{spreadsheet}"] = sheet_bytes(blank, spreadsheet)
    return files
