"""The subcommands that set and mark homework: `exercises` and `mark`."""

from pathlib import Path
from typing import Any

import click

import separability as sep
from separability.classroom.kinds import KINDS, USUAL_KINDS
from separability.cli import arguments as shared
from separability.cli.given import Given, with_given
from separability.cli.shell import note, out
from separability.support.errors import listed

_FOLDER = click.Path(file_okay=False, path_type=Path)
_FORMAT = click.option(
    "--format", type=shared.FORMATS, default="html", show_default=True, help="Of the documents."
)


@click.command(context_settings={"show_default": True})
@click.argument("roster", required=False)
@click.option("--assignment", type=click.Path(dir_okay=False, path_type=Path), help="A TOML file.")
@click.option("-o", "--output", type=_FOLDER, default="exercises", help="The folder to write.")
@shared.seed_option
@shared.lang_option
@_FORMAT
@click.option("--inputs", type=click.IntRange(2, 4), default=3, help="Of each table.")
@click.option("--kind", "kinds", multiple=True, default=USUAL_KINDS, **shared.choice_of(KINDS))
@click.option(
    "--rule",
    type=click.Choice(["delta", "perceptron", "hebb", "adaline"]),
    default="delta",
    help="To run by hand.",
)
@click.option("--corrections", type=click.IntRange(1, 8), default=4, help="In each run by hand.")
@click.option(
    "--versions", type=click.IntRange(0, 26), default=0, help="For an exam: A, B and so on."
)
@click.option("--names", default="", metavar="A,B", help="ROSTER's columns of names, if unusual.")
@click.option("--ids", default="", metavar="A,B", help="ROSTER's columns of IDs, if unusual.")
@click.option("--add", is_flag=True, help="ROSTER has only students who join the folder's set.")
@click.option(
    "--spreadsheet", type=click.Choice(["xlsx", "csv"]), default="xlsx", help="For the answers."
)
@shared.convention_options
@with_given
def exercises(
    roster: str | None, output: Path, rule: str, spreadsheet: str, given: Given, **settings: Any
) -> None:
    """Write a sheet for each student, the key, and a spreadsheet for the answers.

    ROSTER is a course system's export, a file of names, or a number of students. Run it again with
    a newer roster to add those who join late.
    """
    is_chosen = given.tie or given.form or given.bipolar is not None
    convention = given.convention(rule) if is_chosen else None
    students = int(roster) if roster and roster.isdecimal() and len(roster) < 10 else roster
    drawn = sep.exercises(
        students, output, convention=convention, rule=rule, spreadsheet=spreadsheet, **settings
    )
    names = list(drawn.sheets)
    note(
        f"Wrote the sheets and the key in {output}. Students ({len(names):,}): {listed(names, 3)}."
    )
    note(
        f"To mark them, run: separability mark {output} ANSWERS, with a zip or a folder of the "
        f"students' files, or with {output / 'answers'}.{spreadsheet} filled in."
    )


@click.command()
@click.argument("exercises", metavar="SET", type=click.Path(path_type=Path))
@click.argument("answers", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "-o", "--output", type=_FOLDER, default="marks", show_default=True, help="The folder to write."
)
@_FORMAT
def mark(exercises: Path, answers: tuple[Path, ...], output: Path, format: str) -> None:
    """Mark the ANSWERS to a SET of exercises (its folder, or its set.json).

    ANSWERS are answer files, spreadsheets, and folders or zips of them.
    """
    marks = sep.mark(exercises, answers, output, format)
    out(marks.summary())
    note(f"Wrote the marks, the summary and each student's feedback in {output}.")
    gradebook, feedback = output / "to-import.csv", output / "feedback.zip"
    if marks.exercises.header:
        note(f"{marks.kept.get(gradebook, gradebook)} is for the course's gradebook.")
    if marks.recipients:
        note(f"{marks.kept.get(feedback, feedback)} is for its bulk upload of feedback.")
