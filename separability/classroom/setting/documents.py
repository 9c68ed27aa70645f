"""The files of a set: the sheets, for the screen and to print, the key and the spreadsheets."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

from separability.arithmetic.numbers import show
from separability.classroom import answer_spreadsheets, roster
from separability.classroom.exercise_set import FILE_NAME, ExerciseSet
from separability.classroom.kinds.exercise import Exercise, without_figures
from separability.classroom.roster import Student
from separability.classroom.setting import class_page, sheet_page
from separability.classroom.spreadsheets import sheet_bytes
from separability.locales import Language, language
from separability.model.convention import DELTA_HANDOUT
from separability.reports.document import (
    Blank,
    Block,
    Document,
    Heading,
    Paragraph,
    Table,
    Text,
    inlines,
)
from separability.reports.report import files_of
from separability.reports.sections import statement
from separability.reports.voice import Voice
from separability.support.progress import announce


def title(exercise_set: ExerciseSet, of: str) -> str:
    """Return a document's title: the assignment's, followed by what the document is `of`."""
    return f"{_own_title(exercise_set)}: {of}"


def _own_title(exercise_set: ExerciseSet) -> str:
    return exercise_set.assignment.title or language(exercise_set.lang)("sheet.usual_title")


def files(exercise_set: ExerciseSet, folder: Path, kind: str, named: bool) -> dict[Path, bytes]:
    """Return the set's own file, the sheets, the class page and the answer key, by path.

    Unless there are `named` students, an exam has just its versions.
    """
    words, found = language(exercise_set.lang), {folder / FILE_NAME: exercise_set.to_json()}
    plain, documents = Voice(words, DELTA_HANDOUT), dict[Path, Document]()

    def add(name: str, heading: str, blocks: list[Block]) -> None:
        documents[folder / f"{name}.{kind}"] = Document(
            heading, exercise_set.lang, blocks, running_titles=name != "key"
        )

    forms: dict[str, sheet_page.Form] = {}
    everyone: list[Block] = [plain.paragraph("sheet.all_note", count=len(exercise_set.sheets))]
    for done, (label, file) in enumerate(
        roster.file_names(exercise_set.sheets if named else ()).items()
    ):
        announce("Writing sheets", done, len(exercise_set.sheets))
        letter, sheet = exercise_set.version_of(label), exercise_set.sheets[label]
        heading = title(
            exercise_set, f"{label}, {words('sheet.version', letter=letter)}" if letter else label
        )
        blocks = list(_exercises(exercise_set, sheet))
        on_paper = [*_opening(exercise_set, sheet, "sheet.on_paper"), *map(_on_paper, blocks)]
        everyone += [Heading(heading, 1), *on_paper]
        if kind == "html":
            on_screen = [*_opening(exercise_set, sheet, "sheet.on_screen"), *blocks]
            forms[label] = form = _form(exercise_set, label, on_screen)
            fingerprint = exercise_set.fingerprint(label)
            page = sheet_page.own_page(form, heading, exercise_set.lang, label, fingerprint, file)
            found[folder / f"sheets/{file}.html"] = page.encode()
        else:
            add(f"sheets/{file}", heading, on_paper)
    if forms:
        announce("Writing the class page")
        page = class_page.page(exercise_set, _own_title(exercise_set), forms)
        found[folder / class_page.FILE_NAME] = page.encode()
    if named:
        add("all-sheets", title(exercise_set, words("sheet.all_title")), everyone)
    for letter, sheet in exercise_set.versions.items():
        version = title(exercise_set, words("sheet.version", letter=letter))
        heading = f"{version}. {words('sheet.name_line')}"
        blocks = [
            *_opening(exercise_set, sheet, "sheet.on_paper"),
            *_exercises(exercise_set, sheet),
        ]
        add(f"version-{letter}", heading, list(map(_on_paper, blocks)))
    announce("Writing the key")
    add(
        "key",
        title(exercise_set, words("sheet.key_title")),
        [plain.paragraph("sheet.key_note"), *_answer_key(exercise_set, words)],
    )
    return found | files_of(documents)


def _form(exercise_set: ExerciseSet, label: str, blocks: list[Block]) -> sheet_page.Form:
    """Render a student's sheet for the screen, under a title that does not name them."""
    heading, lang = _own_title(exercise_set), exercise_set.lang
    if letter := exercise_set.version_of(label):
        heading += f", {language(lang)('sheet.version', letter=letter)}"
    document = Document(heading, lang, blocks, running_titles=True)
    return sheet_page.Form.of(document, exercise_set.sheets[label])


def _opening(exercise_set: ExerciseSet, sheet: list[Exercise], how: str) -> Iterator[Block]:
    """Yield the top of a sheet: the teacher's words, the notation, and `how` to hand it in."""
    assignment = exercise_set.assignment
    first = next((exercise for exercise in sheet if exercise.intercept), sheet[0])
    say = first.voice(language(exercise_set.lang))
    for text in (assignment.date, *assignment.instructions.split("\n\n")):
        if text.strip():
            yield Paragraph(" ".join(text.split()))
    bits = "sheet.row_names" if any(each.problem.is_boolean for each in sheet) else None
    rule, hand_in = say.rule(max(sheet, key=_input_count).problem), assignment.hand_in
    notation, sending = (rule, bits, "sheet.numbers"), (how, inlines(hand_in) if hand_in else None)
    if how == "sheet.on_paper":  # so that the usual sheet fits one page
        yield say.paragraph(*notation, *sending)
    else:
        yield from (say.paragraph(*sending), say.paragraph(*notation))


def _input_count(exercise: Exercise) -> int:
    return exercise.problem.dimension


def heading(say: Voice, number: int, exercise: Exercise, points: Text) -> Heading:
    """Return an exercise's heading, with its number, its kind and its `points`."""
    return say.heading(
        "sheet.exercise", number=number, name=say(f"sheet.{exercise.kind}"), points=points
    )


def question(say: Voice, exercise: Exercise, text: str) -> Iterator[Block]:
    """Yield an exercise's question, after the teacher's own `text` and the inputs' names."""
    names = statement.input_legend(say, exercise.problem)
    if text or names:
        yield say.paragraph([" ".join(text.split())] if text else None, names)
    yield from exercise.question(say)


def _exercises(exercise_set: ExerciseSet, sheet: list[Exercise]) -> Iterator[Block]:
    """Yield each exercise's heading, question and form, telling each `Blank` its exercise."""
    words, assignment = language(exercise_set.lang), exercise_set.assignment
    for number, (exercise, points, text) in enumerate(
        zip(sheet, assignment.points, assignment.texts, strict=True), 1
    ):
        say = exercise.voice(words)
        yield heading(
            say,
            number,
            exercise,
            say("sheet.worth", count=1 if points == 1 else 2, points=show(points)),
        )
        yield from question(say, exercise, text)
        for block in exercise.answer_form(say):
            for blank in _blanks(block):
                blank.group = str(number)
            yield block


def _blanks(block: Block) -> list[Blank]:
    texts = [cell for row in block.rows for cell in row] if isinstance(block, Table) else []
    texts += [block.text] if isinstance(block, Paragraph) else []
    return [part for text in texts for part in inlines(text) if isinstance(part, Blank)]


def _on_paper(block: Block) -> Block:
    """Return a block for print: its blanks become plain lines, and the spare ones go."""

    def plain(text: Text) -> Text:
        return [str(part) if isinstance(part, Blank) else part for part in inlines(text)]

    if not _blanks(block):
        return block
    if isinstance(block, Paragraph):
        return Paragraph(plain(block.text))
    assert isinstance(block, Table)
    rows = [row for row in block.rows if not Blank.all_spare(row)]
    kept = [j for j in range(len(block.align)) if not Blank.all_spare([row[j] for row in rows])]
    cells = [[plain(row[j]) for j in kept] for row in rows]
    return replace(
        block,
        header=[block.header[j] for j in kept],
        rows=cells,
        align="".join(block.align[j] for j in kept),
    )


def _answer_key(exercise_set: ExerciseSet, words: Language) -> Iterator[Block]:
    """Yield the answer key: the worked solutions of each version, or of each student's sheet."""
    versions = {
        words("sheet.version", letter=letter): sheet
        for letter, sheet in exercise_set.versions.items()
    }
    for name, sheet in (versions or exercise_set.sheets).items():
        yield Heading(name, 1)
        for number, exercise in enumerate(sheet, 1):
            say = exercise.voice(words)
            yield heading(say, number, exercise, say("sheet.key_title"))
            yield from (
                block
                for block in without_figures(exercise.question(say))
                if isinstance(block, Table)
            )
            yield from exercise.worked_solution(say)


def spreadsheets(
    exercise_set: ExerciseSet, newcomers: list[Student], folder: Path, kind: str
) -> dict[Path, bytes]:
    """Return the answer key's spreadsheet, and a blank one for the `newcomers`, by path.

    An earlier spreadsheet may hold answers, so those who join late get one of their own.
    """
    found = {
        folder / f"key-answers.{kind}": sheet_bytes(
            answer_spreadsheets.table(exercise_set, exercise_set.students, True), kind
        )
    }
    if newcomers:
        names = ("answers" if k == 1 else f"answers-{k}" for k in count(1))
        name = next(name for name in names if not any(folder.glob(f"{name}.*")))
        found[folder / f"{name}.{kind}"] = sheet_bytes(
            answer_spreadsheets.table(exercise_set, newcomers, False), kind
        )
    return found
