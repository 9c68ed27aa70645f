"""`solve`, `verify` and `count`."""

from pathlib import Path
from typing import Any

import click

import separability as sep
from separability.cli import arguments as shared
from separability.cli.frame import REJECTED, WithLists, note, out
from separability.model.errors import InputError, SeparabilityError, listed
from separability.model.text import printable

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("problems", metavar="PROBLEM...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="One JSON object for each output or class.")
@click.option("--certificate", type=_FILE, help="Save the weights or the proof as JSON.")
@click.option("--engine", type=click.Choice(["auto", "z3"]), default="auto", help="Who solves it.")
@shared.question_options
@click.option("--multiclass", is_flag=True, help="Also pair by pair, and by the largest score.")
@shared.timeout_option
@shared.jobs_option
@shared.file_options
def solve(problems: tuple[str, ...], as_json: bool, certificate: Path | None, **given: Any) -> int:
    """Decide each PROBLEM, with weights or a proof."""
    from separability.cli.answers import Printer

    printer, statuses, readings = (
        Printer(as_json, shared.questions(given), given["timeout"]),
        [0],
        [],
    )
    for argument in problems:
        if certificate:
            shared.refuse_overwriting(argument, certificate)
        try:
            readings.append((argument, shared.reading(argument, given)))
        except InputError as error:
            statuses.append(printer.failure(argument, error))
    tasks = [problem for _, found in readings for problem in found.questions().values()]
    results = iter(sep.solve_many(tasks, given["jobs"], given["engine"], given["timeout"]))
    saved = {}
    for argument, found in readings:
        prefix = f"{argument}: " * (len(problems) > 1 and bool(found.summary))
        answers = dict(zip(found.questions(), results, strict=False))
        for name, problem in found.problems.items():
            result = answers[name] if name in answers else next(iter(answers.values()))
            if isinstance(result, SeparabilityError):
                statuses.append(printer.failure(prefix + name, result))
                continue
            result = result if name in answers else result.mirrored(problem)
            saved[prefix + name] = result.certificate
            if as_json or name in answers:
                statuses.append(printer.result(prefix, name, result, found.dataset is not None))
        if given["multiclass"]:
            printer.classes(found.dataset)
        elif found.dataset and len(found.problems) > 2 and not as_json:
            note("Each class is set against the rest; --multiclass asks the other two questions.")
    if certificate and saved:
        sep.save_certificates(saved, certificate)
        note(f"Wrote {certificate}.")
    return max(statuses, key=[0, 3, 2].index)


@click.command(cls=WithLists)
@click.argument("problem")
@click.argument("certificate", type=_FILE, required=False)
@shared.neuron_options
@shared.lang_option
@shared.convention_options
@shared.file_options
def verify(problem: str, certificate: Path | None, lang: str, **given: Any) -> int:
    """Check a saved CERTIFICATE, or your own weights, against PROBLEM."""
    if certificate and not (given["weights"] or given["threshold"] or given["bias"]):
        return _verify_file(problem, certificate, given)
    task = shared.one_problem(problem, given)
    weights, threshold = shared.neuron_values(given, task.dimension)
    if certificate or weights is None or threshold is None:
        raise InputError("give either a certificate file, or --weights with --threshold or --bias")
    from separability.classroom.attempts import check_attempt

    correct, report = check_attempt(task, weights, threshold, shared.convention(given), lang)
    out(report)
    return 0 if correct else REJECTED


def _verify_file(argument: str, path: Path, given: dict[str, Any]) -> int:
    from separability.certificates import paired
    from separability.checker import objection

    problems, status = shared.reading(argument, given).problems, 0
    pairs = paired(problems, sep.load_certificates(path), f"{argument}: ")
    for name, certificate in pairs.items():
        claim = "not separable" if isinstance(certificate, sep.Proof) else "separable"
        reason = objection(problems[name], certificate)
        out(printable(f"{name}: rejected: {reason}" if reason else f"{name}: verified, {claim}"))
        status = REJECTED if reason else status
    if unchecked := [name for name in problems if name not in pairs]:
        note(f"The certificate says nothing about {listed(unchecked)}.")
    return status


@click.command()
@click.argument("inputs", type=int)
@shared.jobs_option
def count(inputs: int, jobs: int) -> None:
    """Count the threshold functions of up to INPUTS inputs (at most 8)."""
    from separability.analysis.counting import check_countable
    from separability.model.numbers import rounded

    check_countable(inputs)
    line = "{:>6}  {:>18}  {:>13}  {:>10}  {:>9}".format
    out(line("Inputs", "Separable", "Of all", "Share", "Classes"))
    for n in range(inputs + 1):
        found = sep.census(n, jobs if n > 7 else 1)
        every = f"{2**2**n:,}" if n < 6 else f"2^{2**n}"
        share = f"{float(rounded(100 * found.share, 3)):g}%"
        out(line(n, f"{found.threshold_functions:,}", every, share, f"{found.classes:,}"))
