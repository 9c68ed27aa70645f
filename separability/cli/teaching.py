"""`explain`, `train` and `plot`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import separability as sep
from separability.cli import arguments as shared
from separability.cli.shell import WithLists, note, out
from separability.learners.rules import RULES
from separability.plots import FIGURES
from separability.support.errors import InputError, quoted

if TYPE_CHECKING:
    from separability.model.problem import Problem

_FILE = click.Path(dir_okay=False, path_type=Path)
_DOCUMENT = click.option(
    "-o", "--output", type=_FILE, help="Write a .html, .pdf, .md, .tex or .txt file."
)


@click.command()
@click.argument("problem")
@_DOCUMENT
@shared.lang_option
@shared.question_options
@shared.convention_options
@shared.timeout_option
@shared.file_options
def explain(
    problem: str, output: Path | None, lang: str, timeout: float | None, **given: Any
) -> None:
    """Work through PROBLEM step by step."""
    from separability.reports.report import format_of

    if output:
        format_of(output)
    shared.refuse_overwriting(problem, output)
    subject = shared.reading(problem, given).subject()
    chosen = shared.convention(given) if given["tie"] or given["form"] or given["bipolar"] else None
    _deliver(sep.explain(subject, lang, chosen, shared.questions(given), timeout), output)


@click.command(cls=WithLists)
@click.argument("problem")
@click.option("--rule", default="delta", show_default=True, **shared.choice_of(RULES))
@shared.neuron_options
@click.option(
    "--rate", "-e", metavar="NUMBER", help="The delta rule's e (0.1), or the perceptron's rate (1)."
)
@click.option("--order", metavar="ROWS...", help="table, random, or rows such as 00 01 11.")
@click.option(
    "--hidden", type=click.IntRange(1), multiple=True, help="An MLP layer's size; repeat for more."
)
@click.option("--max-steps", type=click.IntRange(1), help="The most corrections or gradient steps.")
@click.option("--all-steps", is_flag=True, help="Show every step of a long run.")
@shared.seed_option
@_DOCUMENT
@click.option("--animate", type=_FILE, metavar="FILE.gif", help="Also write the moving line.")
@shared.lang_option
@shared.convention_options
@shared.file_options
def train(problem: str, rule: str, output: Path | None, lang: str, **given: Any) -> None:
    """Train a neuron or a network on PROBLEM, and show the trace."""
    from separability.arithmetic.numbers import parse_typed
    from separability.learners.rule import NeuronRule, Settings
    from separability.lessons.display import as_report

    shared.refuse_overwriting(problem, output, given["animate"])
    record = RULES[rule]
    others = {name for other in RULES.values() for name in other.takes} - record.takes
    if misplaced := sorted(name for name in others if given[name]):
        raise InputError(f"--{misplaced[0].replace('_', '-')} does not apply to --rule {rule}")
    settings = Settings(
        shared.convention(given, rule),
        rate=given["rate"] and parse_typed(given["rate"]),
        hidden=given["hidden"] or None,
        seed=given["seed"],
        max_steps=given["max_steps"],
    )
    subject: Any
    if isinstance(record, NeuronRule):
        subject = shared.one_problem(problem, given)
        weights, threshold = shared.neuron_values(given, subject.dimension)
        order = _order(subject, given["order"])
        settings = replace(settings, weights=weights, threshold=threshold, order=order)
    elif isinstance(subject := shared.reading(problem, given).subject(), dict):
        raise InputError("the file has several outputs; choose one with --label")
    run = record.run(subject, settings)
    if given["animate"]:
        sep.animate(run, given["animate"], lang)
        note(f"Wrote {given['animate']}.")
    _deliver(as_report(run, lang, every_step=given["all_steps"]), output)


def _order(problem: "Problem", text: str | None) -> Any:
    """Rows are named as a report names them."""
    if text in (None, "table", "random"):
        return text
    rows = {problem.row_name(row): row for row in problem.rows.tolist()}
    for name in (names := str(text).replace(",", " ").split()):
        if name not in rows:
            raise InputError(
                f"--order names {quoted(name)}; rows are named like {next(iter(rows), '')}"
            )
    return [rows[name] for name in names]


@click.command()
@click.argument("problem")
@click.option(
    "-o",
    "--output",
    type=_FILE,
    default="plot.png",
    show_default=True,
    help="A .png, .svg or .pdf file.",
)
@click.option("--kind", **shared.choice_of(FIGURES))
@shared.lang_option
@shared.convention_options
@shared.file_options
def plot(problem: str, output: Path, kind: str | None, lang: str, **given: Any) -> None:
    """Draw PROBLEM and its answer."""
    from separability.figures.picture import save

    shared.refuse_overwriting(problem, output)
    save(
        sep.plot(shared.one_problem(problem, given), None, kind, lang, shared.convention(given)),
        output,
    )
    note(f"Wrote {output}.")


def _deliver(report: "sep.Report", output: Path | None) -> None:
    if output is None:
        out(report)
        return
    report.save(output)
    note(f"Wrote {output}.")
