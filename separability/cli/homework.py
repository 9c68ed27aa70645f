"""`exercises` and `mark`."""

from pathlib import Path
from typing import Any

import click

import separability as sep
from separability.classroom.kinds import KINDS, USUAL_KINDS
from separability.cli import arguments as shared
from separability.cli.shell import note, out
from separability.learners.rules import RULES
from separability.support.errors import listed

_FOLDER = click.Path(file_okay=False, path_type=Path)
_FORMAT = click.option(
    "--format", type=shared.FORMATS, default="html", show_default=True, help="Of the documents."
)


@click.command(context_settings={"show_default": True})
@click.argument("roster")
@click.option("-o", "--output", type=_FOLDER, default="exercises", help="The folder to write.")
@shared.seed_option
@shared.lang_option
@_FORMAT
@click.option("--inputs", type=click.IntRange(2, 4), default=3, help="Of each table.")
@click.option("--kind", "kinds", multiple=True, default=USUAL_KINDS, **shared.choice_of(KINDS))
@click.option("--rule", type=click.Choice(list(RULES)), default="delta", help="To run by hand.")
@click.option("--corrections", type=click.IntRange(1, 8), default=4, help="In each run by hand.")
@click.option(
    "--spreadsheet", type=click.Choice(["xlsx", "csv"]), default="xlsx", help="For the answers."
)
@shared.convention_options
def exercises(roster: str, output: Path, **given: Any) -> None:
    """Write a sheet for each student, the key, and a spreadsheet for the answers.

    ROSTER is a file of names, or a number of students.
    """
    convention = shared.convention(given, given["rule"])
    settings = {key: value for key, value in given.items() if key not in ("tie", "form", "bipolar")}
    students = int(roster) if roster.isdecimal() and len(roster) < 10 else roster
    names = list(sep.exercises(students, output, convention=convention, **settings).sheets)
    answers = output / f"answers.{given['spreadsheet']}"
    note(
        f"Wrote the sheets and the key in {output}. Students ({len(names):,}): {listed(names, 3)}."
    )
    note(f"Fill in {answers}, and then run: separability mark {output} {answers}")


@click.command()
@click.argument("exercises", metavar="SET", type=click.Path(path_type=Path))
@click.argument("answers", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "-o", "--output", type=_FOLDER, default="marks", show_default=True, help="The folder to write."
)
@_FORMAT
def mark(exercises: Path, answers: Path, output: Path, format: str) -> None:
    """Mark the ANSWERS to a SET of exercises (its folder, or its set.json)."""
    out(sep.mark(exercises, answers, output, format).summary())
    note(f"Wrote the marks, the summary and each student's feedback in {output}.")
