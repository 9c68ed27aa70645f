"""The subcommands for teaching: `explain`, `train`, `plot` and `lab`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

import separability as sep
from separability.cli import arguments as shared
from separability.cli.given import Given, with_given
from separability.cli.shell import WithLists, note, out
from separability.figures.plot import FIGURES
from separability.learners.rules import RULES
from separability.support.errors import InputError
lazy from separability.arithmetic.numbers import parse_typed
lazy from separability.figures.picture import save
lazy from separability.learners.rule import NeuronRule, Settings
lazy from separability.reports.display import Detail, as_report
lazy from separability.reports.report import format_of

_FILE = click.Path(dir_okay=False, path_type=Path)
_DOCUMENT = click.option(
    "-o", "--output", type=_FILE, help="Write a .html, .pdf, .md, .tex or .txt file."
)


@click.command(cls=WithLists)
@click.argument("problem")
@_DOCUMENT
@shared.lang_option
@click.option(
    "--sections", metavar="A,B", help="Only these parts, in this order: e.g. inequalities,proof."
)
@shared.question_options
@shared.network_option
@shared.neuron_options
@shared.convention_options
@shared.timeout_option
@shared.file_options
@with_given
def explain(
    problem: str,
    output: Path | None,
    lang: str,
    sections: str | None,
    timeout: float | None,
    given: Given,
) -> None:
    """Work through PROBLEM step by step."""
    if output:
        format_of(output)
    given.guard(output, [problem])
    found = given.read(problem)
    is_chosen = given.tie or given.form or given.bipolar or given.bias
    report = sep.explain(
        found.subject(),
        lang=lang,
        convention=given.convention() if is_chosen else None,
        also=given.questions,
        timeout=timeout,
        network=given.own_network(found.dimension),
        sections=sections,
    )
    _deliver(report, output)


@click.command(cls=WithLists)
@click.argument("problem", required=False)
@click.option("--rule", default="delta", show_default=True, **shared.choice_of(RULES))
@shared.neuron_options
@shared.network_option
@click.option("--rate", "-e", metavar="NUMBER", help="The learning rate, or the delta rule's e.")
@click.option("--order", metavar="ROWS...", help="table, random, or rows such as 00 01 11.")
@click.option("--epochs", type=click.IntRange(1), help="The most passes over the rows.")
@click.option("--dead-zone", metavar="NUMBER", help="A sum this near zero suits neither class.")
@click.option("--fixed-bias", is_flag=True, help="Keep the bias or threshold as given, or at 0.")
@click.option("--pocket", is_flag=True, help="Keep the values that were wrong on the fewest rows.")
@click.option(
    "--hidden",
    type=click.IntRange(1),
    multiple=True,
    help="A hidden layer's size; repeat for more.",
)
@click.option("--inputs", metavar="X...", help="One example for backprop, in place of a PROBLEM.")
@click.option("--targets", metavar="D...", help="That example's targets.")
@click.option("--max-steps", type=click.IntRange(1), help="The most corrections or gradient steps.")
@click.option("--all-steps", is_flag=True, help="Show every step of a long run.")
@click.option("--every-row", is_flag=True, help="A line for every row presented, as books print.")
@shared.seed_option
@_DOCUMENT
@click.option(
    "--animate", type=_FILE, metavar="FILE", help="Also write the frames, as .gif or .pdf."
)
@shared.lang_option
@shared.convention_options
@shared.file_options
@with_given
def train(
    problem: str | None,
    rule: str,
    rate: str | None,
    order: str | None,
    epochs: int | None,
    dead_zone: str | None,
    fixed_bias: bool,
    pocket: bool,
    hidden: tuple[int, ...],
    inputs: str | None,
    targets: str | None,
    max_steps: int | None,
    all_steps: bool,
    every_row: bool,
    seed: int,
    output: Path | None,
    animate: Path | None,
    lang: str,
    given: Given,
) -> None:
    """Train a neuron or a network on PROBLEM, and show the trace."""
    given.guard(output, [problem])
    given.guard(animate, [problem])
    record = RULES[rule]
    others = {name for other in RULES.values() for name in other.takes} - record.takes
    if misplaced := sorted(name for name in others if click.get_current_context().params[name]):
        raise InputError(f"--{misplaced[0].replace('_', '-')} does not apply to --rule {rule}")
    settings = Settings(
        given.convention(rule),
        rate=parse_typed(rate) if rate else None,
        dead_zone=parse_typed(dead_zone) if dead_zone else None,
        seed=seed,
        max_steps=max_steps,
        epochs=epochs,
        fixed_bias=fixed_bias,
        pocket=pocket,
        hidden=hidden or None,
    )
    subject: Any
    if isinstance(record, NeuronRule) and problem:
        subject = given.one_problem(problem)
        weights, threshold = given.neuron_values(subject.dimension)
        rows = order if order in (None, "table", "random") else order.replace(",", " ").split()
        settings = replace(settings, weights=weights, threshold=threshold, order=rows)
    else:
        subject = _examples(problem, [inputs, targets], given, settings.convention)
        settings = replace(settings, network=given.own_network(None))
    run = record.run(subject, settings)
    if animate:
        sep.animate(run, animate, lang)
        note(f"Wrote {animate}.")
    _deliver(as_report(run, lang, Detail(all_steps, every_row)), output)


def _examples(
    problem: str | None, typed: list[str | None], given: Given, convention: sep.Convention
) -> Any:
    """The training data for a network: all that the problem holds, or one typed example."""
    if problem and not any(typed):
        subject = given.read(problem).subject()
        if isinstance(subject, dict):
            return {name: convention.on(each).feed(each) for name, each in subject.items()}
        return subject if isinstance(subject, sep.Dataset) else convention.on(subject).feed(subject)
    if problem or not all(typed):
        raise InputError("give a PROBLEM, or for backprop one example with --inputs and --targets")
    return tuple(
        [[parse_typed(cell.rstrip(",")) for cell in text.split()]] for text in filter(None, typed)
    )


@click.command(cls=WithLists)
@click.argument("problem", required=False)
@click.option(
    "-o",
    "--output",
    type=_FILE,
    default="plot.png",
    show_default=True,
    help="A .png, .svg or .pdf file.",
)
@click.option("--kind", **shared.choice_of(FIGURES))
@shared.network_option
@shared.neuron_options
@shared.lang_option
@shared.convention_options
@shared.file_options
@with_given
def plot(problem: str | None, output: Path, kind: str | None, lang: str, given: Given) -> None:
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
    save(
        sep.plot(task, kind=kind, lang=lang, convention=given.convention(), network=network), output
    )
    note(f"Wrote {output}.")


@click.command()
@click.argument("problems", metavar="[PROBLEM]...", nargs=-1)
@click.option("-o", "--output", type=_FILE, default="lab.html", show_default=True, help="The page.")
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


def _deliver(report: sep.Report, output: Path | None) -> None:
    """Save a report to the output file, or print it if there is none."""
    if output is None:
        out(report)
        return
    report.save(output)
    note(f"Wrote {output}.")
