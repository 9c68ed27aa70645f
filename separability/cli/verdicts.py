"""The subcommands that decide and check: `solve`, `verify` and `count`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal

import click

import separability as sep
from separability.cli import arguments as shared
from separability.cli.given import Given, with_given
from separability.cli.no_bias import no_bias_option
from separability.cli.shell import REJECTED, WithLists, complain, note, out
from separability.locales import language
from separability.support.errors import InputError, Undecided, listed
from separability.support.printing import printable
lazy from separability.analysis.counting import countable
lazy from separability.arithmetic.numbers import rounded
lazy from separability.certificates import FORMAT, paired
lazy from separability.checker.fast import objection
lazy from separability.classroom.kinds.attempts import check_attempt
lazy from separability.cli.printer import Printer, subject_of, verdict_text
lazy from separability.model.convention import DELTA_HANDOUT
lazy from separability.model.nonlinear.matching import connected
lazy from separability.readers.reading import Reading
lazy from separability.readers.responses import check_family
lazy from separability.readers.stored import stored_kind
lazy from separability.reports.document import Document
lazy from separability.reports.sections.own_network import checked_rows, failing_rows
lazy from separability.reports.smtlib import SCRIPT, script
lazy from separability.reports.steps import check_ties
lazy from separability.reports.voice import Voice
lazy from separability.support.budget import Budget
lazy from separability.support.saving import write_files


@click.command()
@click.argument("problems", metavar="PROBLEM...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="One JSON object for each output or class.")
@click.option("--certificate", type=shared.FILE, help="Save the weights or the proof as JSON.")
@click.option(
    "--smt2", type=shared.FILE, help="Write the inequalities, for z3 or any SMT solver to run."
)
@click.option("--engine", type=click.Choice(["auto", "z3"]), default="auto", help="Who solves it.")
@click.option("--bipolar", is_flag=True, default=None, help="Inputs of 0 enter as -1.")
@no_bias_option
@shared.question_options
@shared.regression_options
@click.option("--multiclass", is_flag=True, help="Also pair by pair, and by the largest score.")
@shared.lang_option
@shared.timeout_option
@shared.jobs_option
@shared.file_options
@with_given
def solve(
    problems: tuple[str, ...],
    as_json: bool,
    certificate: Path | None,
    smt2: Path | None,
    engine: Literal["auto", "z3"],
    no_bias: bool,
    multiclass: bool,
    lang: str,
    timeout: float | None,
    jobs: int,
    given: Given,
) -> int:
    """Decide each PROBLEM, with weights or a proof."""
    if no_bias and (further := [*given.questions, *["multiclass"] * multiclass]):
        raise InputError(f"--{further[0]} is about a neuron with a bias; ask it without --no-bias")
    if given.file.has_counts:
        check_family(given.file.family, given.file.trials)
        _refuse_beside_counts(
            {"certificate": certificate, "smt2": smt2, "engine": engine != "auto"}
            | {"multiclass": multiclass, "positive": given.file.positive, "bipolar": given.bipolar}
            | {name: name != "separation" for name in given.questions}
        )
    if smt2 == Path("-"):
        raise InputError("--smt2 needs the name of a file, such as system.smt2")
    if certificate:
        given.guard(certificate, problems, stored_kind(FORMAT))
    if smt2:
        given.guard(smt2, problems, SCRIPT)
    with Budget(timeout) as budget:
        readings = [_reading_or_error(argument, given) for argument in problems]
        usable = [found for found in readings if not isinstance(found, InputError)]
        tasks = [problem for found in usable for problem in found.questions().values()]
        results = iter(
            sep.solve_many(tasks, jobs, engine, Budget.of(budget), intercept=not no_bias)
        )
        say = _voice(lang)
        printer = Printer(say, as_json, given.questions, multiclass, timeout)
        for argument, found in zip(problems, readings, strict=True):
            if isinstance(found, InputError):
                printer.failure(argument, found)
            else:
                source = argument if len(problems) > 1 and found.summary else ""
                printer.reading(source, found, dict(zip(found.questions(), results, strict=False)))
        if certificate and printer.certificates:
            try:
                sep.save_certificates(printer.certificates, certificate)
            except Undecided as error:
                return complain(error, f"{certificate} was not written; its multipliers are ")
            note(f"Wrote {certificate}.")
        if smt2 and printer.solved:
            _write_scripts(printer.solved, smt2)
        return printer.status


def _refuse_beside_counts(options: Mapping[str, object]) -> None:
    """Refuse any of these options that was given. They need classes, which counts are not."""
    if used := [name for name, value in options.items() if value]:
        raise InputError(f"--{used[0]} is for classes, and not for counts; leave it out")


def _write_scripts(results: list[sep.Result], path: Path) -> None:
    """Write the inequalities of all the solved problems into one SMT-LIB file."""
    scripts = [script(result, sep.Convention()) for result in results]
    write_files({path: "(reset)\n\n".join(scripts).encode()})
    note(f"Wrote {path}.")


def _voice(lang: str) -> Voice:
    return Voice(language(lang), DELTA_HANDOUT)


def _reading_or_error(argument: str, given: Given) -> Reading | InputError:
    """Read an argument, returning any error, so that the other arguments are still solved."""
    try:
        return given.read(argument).fed(given.convention())
    except InputError as error:
        return error


@click.command(cls=WithLists)
@click.argument("problem")
@click.argument("certificate", type=shared.FILE, required=False)
@shared.neuron_options
@shared.network_option
@shared.lang_option
@shared.convention_options
@no_bias_option
@shared.file_options
@with_given
def verify(problem: str, certificate: Path | None, lang: str, no_bias: bool, given: Given) -> int:
    """Check a saved CERTIFICATE, or your own weights or network, against PROBLEM."""
    check_ties(given.convention(), not no_bias)
    if no_bias and (given.network or given.threshold or given.bias):
        raise InputError("with --no-bias, give a certificate file or --weights alone")
    if given.network:
        if certificate:
            raise InputError("give either a certificate file or --network")
        return _verify_network(_voice(lang), problem, given)
    if certificate and not given.has_neuron:
        return _verify_file(_voice(lang), problem, certificate, given, not no_bias)
    task = given.one_problem(problem)
    weights, threshold = given.neuron_values(task.dimension)
    if no_bias:
        threshold = 0
    if certificate or weights is None or threshold is None:
        raise InputError(
            "give either a certificate file, or --weights with --threshold, --bias or --no-bias"
        )

    correct, report = check_attempt(task, weights, threshold, given.convention(), lang, not no_bias)
    out(report)
    return 0 if correct else REJECTED


def _verify_network(say: Voice, argument: str, given: Given) -> int:
    """Check the user's network on every row, print the result, and return the exit status."""
    found = given.read(argument)
    own = given.own_network(found.dimension)
    assert own is not None
    names = {unit.name for unit in own.units}
    asked = found.problems if found.problems.keys() <= names else found.questions()
    problems, network = connected(asked, own, given.convention())
    failing = failing_rows(problems, network)
    blocks = list(checked_rows(say, problems, network, failing))
    out(sep.Report(Document("", say.language.code, blocks)))
    return REJECTED if any(map(len, failing.values())) else 0


def _verify_file(say: Voice, argument: str, path: Path, given: Given, intercept: bool) -> int:
    """Check each certificate of a file, print the verdicts, and return the exit status."""
    found = given.read(argument).fed(given.convention())
    problems, status = found.problems, 0
    pairs = paired(problems, sep.load_certificates(path), f"{argument}: ")
    for name, certificate in pairs.items():
        problem, words = problems[name], say.language
        if fault := objection(problem, certificate, intercept):
            row = "".join(map(str, say.rows(problem, [fault.row]))) if fault.row is not None else ""
            verdict = words("answer.rejected", reason=words(f"objection.{fault.reason}", row=row))
            status = REJECTED
        else:
            claim = verdict_text(say, sep.Result(problem, certificate, intercept=intercept))
            verdict = words("answer.verified", verdict=claim)
        out(printable(f"{subject_of(say, name, found)}: {verdict}"))
    if unchecked := [name for name in problems if name not in pairs]:
        note(say.language("answer.unchecked", names=listed(unchecked)))
    return status


@click.command()
@click.argument("inputs", type=int)
@shared.jobs_option
def count(inputs: int, jobs: int) -> None:
    """Count the threshold functions of up to INPUTS inputs (at most 8)."""
    countable(inputs)
    line = "{:>6}  {:>18}  {:>13}  {:>10}  {:>9}".format
    out(line("Inputs", "Separable", "Of all", "Share", "Classes"))
    for n in range(inputs + 1):
        found = sep.census(n, jobs if n > 7 else 1)
        every = f"{2**2**n:,}" if n < 6 else f"2^{2**n}"
        share = f"{float(rounded(100 * found.share, 3)):g}%"
        out(line(n, f"{found.threshold_functions:,}", every, share, f"{found.classes:,}"))
