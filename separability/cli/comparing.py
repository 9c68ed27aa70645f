"""The subcommand `compare`, which fits models of growing capacity."""

from pathlib import Path

import click

import separability as sep
from separability.cli import arguments as shared
from separability.cli.given import Given, with_given
from separability.cli.shell import WithLists, deliver, note, out
from separability.support.budget import SEARCH_SECONDS
from separability.support.errors import InputError
lazy from separability.arithmetic.numbers import parse_typed
lazy from separability.figures.picture import save
lazy from separability.reports.display import as_report
lazy from separability.reports.report import format_of

_PICTURES = (".png", ".svg", ".pdf")


@click.command(cls=WithLists)
@click.argument("problem")
@click.option("--degrees", metavar="N...", help="The polynomials' degrees.  [default: 1 3 9]")
@click.option(
    "--hidden",
    metavar="N...",
    multiple=True,
    help="The networks' hidden units, with 4-4 for two layers of four.",
)
@click.option("--test", metavar="SHARE", help="The share of rows to hold out.  [default: 0.3]")
@shared.seed_option
@click.option(
    "-o",
    "--output",
    type=shared.FILE,
    help="Write the figure (.png, .svg, .pdf), or the report (.html, .md, .tex, .txt).",
)
@shared.lang_option
@shared.timeout_option
@shared.file_options
@with_given
def compare(
    problem: str,
    degrees: str | None,
    hidden: tuple[str, ...],
    test: str | None,
    seed: int,
    output: Path | None,
    lang: str,
    timeout: float | None,
    given: Given,
) -> None:
    """Fit models of growing capacity to PROBLEM, and test them on held-out rows."""
    if given.degree and not given.kernel:
        raise InputError(f"to compare polynomials, list their degrees: --degrees 1,{given.degree}")
    if degrees and "-" in degrees:
        raise InputError("--degrees takes a list, such as 1,3,9, and no range")
    networks = " ".join(hidden).replace(",", " ").split()
    is_picture = output and output.suffix.lower() in _PICTURES
    if output and not is_picture:
        format_of(output)
    given.guard(output, [problem])
    found = sep.compare(
        given.one_problem(problem),
        degrees=None if degrees is None else shared.whole_numbers(degrees, "--degrees"),
        hidden=[shared.whole_numbers(layers, "--hidden") for layers in networks] or None,
        test=None if test is None else float(parse_typed(test)),
        seed=seed,
        timeout=SEARCH_SECONDS if timeout is None else timeout,
    )
    report = as_report(found, lang)
    out(report)
    if output and is_picture:
        save(sep.plot(found, lang=lang), output)
        note(f"Wrote {output}.")
    elif output:
        deliver(report, output)
