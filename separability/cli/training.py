"""The subcommand `train`, which runs a learning rule."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

import separability as sep
from separability.cli import arguments as shared
from separability.cli.given import Given, with_given
from separability.cli.shell import WithLists, deliver, note
from separability.learners.losses import LOSSES
from separability.learners.rules import RULES
from separability.support.errors import InputError
lazy from separability.arithmetic.numbers import parse_typed
lazy from separability.learners.rule import NeuronRule, Settings
lazy from separability.reports.display import Detail, as_report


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
@shared.hidden_option
@click.option("--loss", **shared.choice_of(LOSSES))
@click.option(
    "--activation",
    type=click.Choice(["sigmoid", "tanh", "relu", "linear"]),
    help="Of backprop's hidden units.",
)
@click.option("--inputs", metavar="X...", help="One example for backprop, in place of a PROBLEM.")
@click.option("--targets", metavar="D...", help="That example's targets.")
@click.option("--max-steps", type=click.IntRange(1), help="The most corrections or gradient steps.")
@click.option("--all-steps", is_flag=True, help="Show every step of a long run.")
@click.option("--every-row", is_flag=True, help="A line for every row presented, as books print.")
@shared.seed_option
@shared.document_option
@click.option(
    "--animate", type=shared.FILE, metavar="FILE", help="Also write the frames, as .gif or .pdf."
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
    loss: str | None,
    activation: str | None,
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
        loss=loss,
        activation=activation,
        order=order if order in (None, "table", "random") else order.replace(",", " ").split(),
    )
    subject: Any
    if isinstance(record, NeuronRule) and problem:
        subject = given.one_problem(problem)
        weights, threshold = given.neuron_values(subject.dimension)
        settings = replace(settings, weights=weights, threshold=threshold)
    else:
        subject = _examples(problem, [inputs, targets], given, settings.convention)
        settings = replace(settings, network=given.own_network(None))
    run = record.run(subject, settings)
    if animate:
        sep.animate(run, animate, lang)
        note(f"Wrote {animate}.")
    deliver(as_report(run, lang, Detail(all_steps, every_row)), output)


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
