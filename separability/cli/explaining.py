"""The subcommand `explain`, which writes a report."""

from pathlib import Path

import click

import separability as sep
from separability.cli import arguments as shared
from separability.cli.given import Given, with_given
from separability.cli.shell import WithLists, deliver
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
    deliver(report, output)
