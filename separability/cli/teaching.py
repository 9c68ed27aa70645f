"""`explain`, `train`, `plot` and `lab`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

import separability as sep
from separability.cli import arguments as shared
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
def explain(
    problem: str, output: Path | None, lang: str, timeout: float | None, **given: Any
) -> None:
    """Work through PROBLEM step by step."""

    if output:
        format_of(output)
    _spare_inputs(problem, given, output)
    found = shared.reading(problem, given)
    is_chosen = any(given[name] for name in ("tie", "form", "bipolar", "bias"))
    report = sep.explain(
        found.subject(),
        lang,
        shared.convention(given) if is_chosen else None,
        shared.questions(given),
        timeout,
        network=shared.own_network(given, found.dimension),
        sections=given["sections"],
    )
    _deliver(report, output)


def _spare_inputs(problem: str | None, given: dict[str, Any], *outputs: Path | None) -> None:
    for argument in filter(None, (problem, given["network"])):
        shared.refuse_overwriting(argument, *outputs)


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
def train(problem: str | None, rule: str, output: Path | None, lang: str, **given: Any) -> None:
    """Train a neuron or a network on PROBLEM, and show the trace."""

    _spare_inputs(problem, given, output, given["animate"])
    record = RULES[rule]
    others = {name for other in RULES.values() for name in other.takes} - record.takes
    if misplaced := sorted(name for name in others if given[name]):
        raise InputError(f"--{misplaced[0].replace('_', '-')} does not apply to --rule {rule}")
    settings = Settings(
        shared.convention(given, rule),
        rate=given["rate"] and parse_typed(given["rate"]),
        dead_zone=given["dead_zone"] and parse_typed(given["dead_zone"]),
        **{name: given[name] for name in ("seed", "max_steps", "epochs", "fixed_bias", "pocket")},
        hidden=given["hidden"] or None,
    )
    subject: Any
    if isinstance(record, NeuronRule) and problem:
        subject = shared.one_problem(problem, given)
        weights, threshold = shared.neuron_values(given, subject.dimension)
        order = given["order"]
        if order not in (None, "table", "random"):
            order = order.replace(",", " ").split()
        settings = replace(settings, weights=weights, threshold=threshold, order=order)
    else:
        subject = _examples(problem, given, settings.convention)
        settings = replace(settings, network=shared.own_network(given, None))
    run = record.run(subject, settings)
    if given["animate"]:
        sep.animate(run, given["animate"], lang)
        note(f"Wrote {given['animate']}.")
    _deliver(as_report(run, lang, Detail(given["all_steps"], given["every_row"])), output)


def _examples(problem: str | None, given: dict[str, Any], convention: sep.Convention) -> Any:
    """For a network: all that the problem holds, or one row of inputs and its targets."""

    typed = [given[name] for name in ("inputs", "targets")]
    if problem and not any(typed):
        subject = shared.reading(problem, given).subject()
        if isinstance(subject, dict):
            return {name: convention.on(each).feed(each) for name, each in subject.items()}
        return subject if isinstance(subject, sep.Dataset) else convention.on(subject).feed(subject)
    if problem or not all(typed):
        raise InputError("give a PROBLEM, or for backprop one example with --inputs and --targets")
    return tuple([[parse_typed(cell.rstrip(",")) for cell in text.split()]] for text in typed)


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
def plot(problem: str | None, output: Path, kind: str | None, lang: str, **given: Any) -> None:
    """Draw PROBLEM and its answer, or your own neuron or network on it."""

    _spare_inputs(problem, given, output)
    task: Any
    if problem and given["network"] and kind in (None, "network"):
        found = shared.reading(problem, given).questions()
        task = next(iter(found.values()))
        kind = kind if len(found) == 1 else "network"
    else:
        task = shared.one_problem(problem, given) if problem else None
    network = shared.own_network(given, None if task is None else task.dimension)
    save(sep.plot(task, None, kind, lang, shared.convention(given), network), output)
    note(f"Wrote {output}.")


@click.command()
@click.argument("problems", metavar="[PROBLEM]...", nargs=-1)
@click.option("-o", "--output", type=_FILE, default="lab.html", show_default=True, help="The page.")
@shared.lang_option
@shared.convention_options
@shared.file_options
def lab(problems: tuple[str, ...], output: Path, lang: str, **given: Any) -> None:
    """Write a web page on which students try it for themselves."""
    own: list[Any] = []
    for argument in problems:
        shared.refuse_overwriting(argument, output)
        found = shared.reading(argument, given)
        for problem in found.questions().values():
            own.append({Path(argument).stem: problem} if found.summary else problem)
    sep.lab(*own, path=output, lang=lang, convention=shared.convention(given))
    note(f"Wrote {output}.")


def _deliver(report: sep.Report, output: Path | None) -> None:
    if output is None:
        out(report)
        return
    report.save(output)
    note(f"Wrote {output}.")
