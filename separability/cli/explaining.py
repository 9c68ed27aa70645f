"""The subcommand `explain`, which writes a report."""

from pathlib import Path

import click

import separability as sep
from separability.cli import arguments as shared
from separability.cli.given import Given, with_given
from separability.cli.no_bias import no_bias_option
from separability.cli.shell import WithLists, deliver
from separability.support.errors import InputError
lazy from separability.reports.report import format_of


@click.command(cls=WithLists)
@click.argument("problem")
@shared.document_option
@shared.lang_option
@click.option(
    "--sections", metavar="A,B", help="Only these parts, in this order: e.g. inequalities,proof."
)
@shared.question_options
@shared.network_option
@shared.neuron_options
@shared.convention_options
@no_bias_option
@shared.timeout_option
@shared.file_options
@with_given
def explain(
    problem: str,
    output: Path | None,
    lang: str,
    sections: str | None,
    no_bias: bool,
    timeout: float | None,
    given: Given,
) -> None:
    """Work through PROBLEM step by step."""
    if no_bias and (given.has_neuron or given.network):
        raise InputError("explain --no-bias takes no weights; check them with verify --no-bias")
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
        intercept=not no_bias,
    )
    deliver(report, output)
