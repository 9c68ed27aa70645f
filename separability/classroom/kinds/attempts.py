"""One attempt at a neuron or a network: where it fails, and what it earns."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from separability.arithmetic.numbers import Number
from separability.classroom.kinds.credit import Credit, Mark, right, wrong
from separability.classroom.kinds.diagnosis import (
    Units,
    as_network,
    cause_of,
    failing_rows,
    single_value_fix,
)
from separability.locales import language
from separability.model.convention import Convention
from separability.model.neuron import Neuron
from separability.model.problems.problem import Problem
from separability.model.problems.symbolic import Symbolic
from separability.reports import formulas as f
from separability.reports.document import Block, Document, Inline, Table, Text
from separability.reports.report import Report
from separability.reports.sections.network import values_table
from separability.reports.sections.statement import ALL_ROWS
from separability.reports.voice import Voice


def mark_units(say: Voice, problem: Problem, units: Units, credit: Credit) -> Mark:
    """Mark a student's neuron or network, with feedback and partial credit if it is wrong."""
    if not (failing := failing_rows(problem, units, say.convention)):
        return right(say)
    feedback = [failure_sentence(say, problem, units, failing[0])]
    if len(failing) > 1:
        feedback.append(say("mark.others", count=len(failing) - 1))
    cause = cause_of(problem, units, say.convention, say.intercept)
    if cause == "one_value":
        feedback.append(_fix_sentence(say, problem, units))
    # Half the rows can be had by guessing.
    beyond_half = max(Fraction(0), 1 - Fraction(2 * len(failing), len(problem)))
    score = (
        credit.some_rows * beyond_half if _depends_on_input(say, problem, units) else Fraction(0)
    )
    if cause not in ("one_value", "other"):
        score = max(score, credit.slip)
    working = list(row_check_table(say, problem, units, failing))
    return replace(wrong(say, cause, *feedback, score=score), working=working)


def _depends_on_input(say: Voice, problem: Problem, units: Units) -> bool:
    """Whether the output neuron reads anything that changes from row to row."""
    if len(units) == 1:
        return any(units[0].weights)
    bits = as_network(units, say.convention.tie).hidden_outputs(say.convention.feed(problem))
    return any(
        w and column.any() and not column.all()
        for w, column in zip(units[-1].weights, bits.T, strict=True)
    )


def failure_sentence(say: Voice, problem: Problem, units: Units, row: int) -> list[Inline]:
    """Say why the attempt fails on one row, with the student's numbers substituted."""
    *hidden, output = units
    name, x = problem.row_name(row), say.convention.feed_row(problem.point(row))
    if not hidden:
        numbers = say.substituted(problem, row, output)
        return say("mark.fails", row=name, inequality=say.inequality(problem, row), numbers=numbers)
    for k, unit in enumerate(hidden, 1):
        if say.convention.tie == "wrong" and unit.total(x) == unit.threshold:
            numbers = say.numbers(unit.threshold, "=", unit.threshold)
            return say("mark.network_tie", row=name, unit=f.name(f"h{k}"), numbers=numbers)
    (bits,) = as_network(units, say.convention.tie).hidden_outputs([x]).astype(int).tolist()
    relation = say.convention.relation(bool(problem.label(row)))
    numbers = say.numbers(output.total(bits), relation, output.threshold)
    return say(
        "mark.network_wrong", row=name, hidden=f.vector([*map(f.number, bits)]), numbers=numbers
    )


def _fix_sentence(say: Voice, problem: Problem, units: Units) -> list[Inline]:
    """Say which single weight or threshold could be changed to make the attempt right."""
    found = single_value_fix(problem, units, say.convention, say.intercept)
    assert found
    k, j = found
    symbol = [*f.weights(len(units[k].weights)), say.offset][j]
    if len(units) == 1:
        return say("mark.one_value", symbol=symbol)
    unit = f.name("y" if k == len(units) - 1 else f"h{k + 1}")
    return say("mark.one_value_of", symbol=symbol, unit=unit)


def row_check_table(
    say: Voice, problem: Problem, units: Units, failing: list[int]
) -> Iterator[Block]:
    """Tabulate whether the attempt is right on each row.

    For a single neuron on a large problem, only some failing rows are shown.
    """
    rows = problem.rows.tolist() if len(problem) <= ALL_ROWS else failing[:ALL_ROWS]
    if len(units) > 1:
        fed, network = say.convention.feed(problem), as_network(units, say.convention.tie)
        wrong_ones = fed.rows[np.isin(problem.rows, failing)]
        yield values_table(say, fed, network, fed.rows.tolist(), {"y": wrong_ones})
    elif rows:
        columns = (f"column.{key}" for key in (problem.noun, "inequality", "numbers", "outcome"))
        cells: list[list[Text]] = [
            [
                problem.row_name(row),
                say.inequality(problem, row),
                say.substituted(problem, row, units[0]),
                say("play.fails" if row in failing else "play.holds"),
            ]
            for row in rows
        ]
        yield Table(list(map(say, columns)), cells, "crcl")


def check_attempt(
    problem: Problem,
    weights: Sequence[Number],
    threshold: Number,
    convention: Convention,
    lang: str,
    intercept: bool = True,
) -> tuple[bool, Report]:
    """Return whether a neuron, as written, is right, and a report that shows why."""
    say, units = (
        Voice(language(lang), convention.on(problem), intercept),
        [Neuron(weights, threshold)],
    )
    failing = failing_rows(problem, units, say.convention)
    if isinstance(problem, Symbolic):  # its rows cannot be counted
        verdict = failure_sentence(say, problem, units, failing[0]) if failing else "mark.right"
        return not failing, Report(Document("", lang, [say.paragraph(verdict)]))
    held = say("play.status", held=len(problem) - len(failing), total=len(problem))
    summary = say.paragraph([*held, "."], *mark_units(say, problem, units, Credit()).feedback)
    return not failing, Report(
        Document("", lang, [*row_check_table(say, problem, units, failing), summary])
    )
