"""The subcommands that draw: `plot` and `lab`."""

from pathlib import Path
from typing import Any

import click

import separability as sep
from separability.cli import arguments as shared
from separability.cli.given import Given, with_given
from separability.cli.no_bias import no_bias_option
from separability.cli.shell import WithLists, note
from separability.figures.plot import FIGURES
from separability.support.errors import InputError
lazy from separability.figures.picture import save


@click.command(cls=WithLists)
@click.argument("problem", required=False)
@click.option(
    "-o",
    "--output",
    type=shared.FILE,
    default="plot.png",
    show_default=True,
    help="A .png, .svg or .pdf file.",
)
@click.option("--kind", **shared.choice_of(FIGURES))
@shared.network_option
@shared.hidden_option
@no_bias_option
@shared.seed_option
@shared.neuron_options
@shared.lang_option
@shared.convention_options
@shared.file_options
@with_given
def plot(
    problem: str | None,
    output: Path,
    kind: str | None,
    hidden: tuple[int, ...],
    no_bias: bool,
    seed: int,
    lang: str,
    given: Given,
) -> None:
    """Draw PROBLEM and its answer, or your own neuron or network on it."""
    given.guard(output, [problem])
    task: Any
    if problem and given.network and kind in (None, "network"):
        found = given.read(problem).questions()
        task = next(iter(found.values()))
        kind = kind if len(found) == 1 else "network"
    else:
        task = given.one_problem(problem) if problem else None
    network = given.own_network(None if task is None else task.dimension)
    if no_bias:
        if task is None or network or hidden:
            raise InputError("--no-bias draws the verdict on a PROBLEM, and takes no network")
        task = sep.solve(task, bipolar=given.convention().bipolar, intercept=False)
    figure = sep.plot(
        task,
        kind=kind,
        lang=lang,
        convention=given.convention(),
        network=network,
        hidden=hidden or None,
        seed=seed,
    )
    save(figure, output)
    note(f"Wrote {output}.")


@click.command()
@click.argument("problems", metavar="[PROBLEM]...", nargs=-1)
@click.option(
    "-o", "--output", type=shared.FILE, default="lab.html", show_default=True, help="The page."
)
@shared.lang_option
@shared.convention_options
@shared.file_options
@with_given
def lab(problems: tuple[str, ...], output: Path, lang: str, given: Given) -> None:
    """Write a web page on which students try it for themselves."""
    own: list[Any] = []
    for argument in problems:
        given.guard(output, [argument])
        found = given.read(argument)
        for problem in found.questions().values():
            own.append({Path(argument).stem: problem} if found.summary else problem)
    sep.lab(*own, path=output, lang=lang, convention=given.convention())
    note(f"Wrote {output}.")
