"""One attempt at a neuron or a network: where it fails, and the likely reason."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from separability.arithmetic.numbers import Number
from separability.checker.fast import wrong_rows
from separability.locales import language
from separability.model.convention import Convention, is_right
from separability.model.network import Network
from separability.model.neuron import Neuron
from separability.model.problem import Problem
from separability.model.table import TruthTable
from separability.reports import formulas as f
from separability.reports.document import Block, Document, Inline, Table, Text
from separability.reports.report import Report
from separability.reports.sections.statement import ALL_ROWS
from separability.reports.voice import Voice

Units = Sequence[Neuron]  # as written: on the fed inputs, with the output neuron last


@dataclass(frozen=True)
class Mark:
    """`cause` is the name of the mistake, if there is one. `troubles` are about single cells."""

    score: Fraction
    feedback: list[list[Inline]]
    cause: str | None = None
    troubles: list[list[Inline]] = field(default_factory=list)


def right(say: Voice) -> Mark:
    return Mark(Fraction(1), [say("mark.right")])


def wrong(say: Voice, cause: str, *feedback: list[Inline], score: Fraction = Fraction(0)) -> Mark:
    plain = cause in ("other", "blank", "unreadable", "too_many_rows", "wrong_rows", "overrun")
    likely = [] if plain else [say("mark.likely", cause=say(f"cause.{cause}"))]
    return Mark(score, [*feedback, *likely], cause)


def failing_rows(problem: Problem, written: Neuron, convention: Convention) -> list[int]:
    plain = Neuron(*convention.to_plain(written.weights, written.threshold), convention.tie)
    return list(wrong_rows(problem, plain).tolist())


def mark_neuron(say: Voice, problem: Problem, written: Neuron) -> Mark:
    if not (rows := failing_rows(problem, written, say.convention)):
        return right(say)
    row = rows[0]
    shown = {
        "inequality": say.inequality(problem, row),
        "numbers": say.put_in(problem, row, written),
    }
    feedback = [say("mark.fails", row=problem.row_name(row), **shown)]
    feedback += [say("mark.others", count=len(rows) - 1)] * (len(rows) > 1)
    binary = problem.points.matrix.is_binary
    cause = _cause(
        [written], say.convention, binary, lambda u, c: not failing_rows(problem, u[0], c)
    )
    return wrong(say, cause, *feedback)


def mark_network(say: Voice, table: TruthTable, units: Units) -> Mark:
    def works(others: Units, convention: Convention) -> bool:
        return not _first_fault(replace(say, convention=convention), table, others)

    if not (fault := _first_fault(say, table, units)):
        return right(say)
    return wrong(say, _cause(units, say.convention, True, works), fault)


def _first_fault(say: Voice, table: TruthTable, units: Units) -> list[Inline] | None:
    *hidden, output = (Neuron(unit.weights, unit.threshold, say.convention.tie) for unit in units)
    fed = say.convention.feed(table).points
    outputs = Network(tuple(hidden), output).hidden_outputs(fed).astype(int).tolist()
    for row, on in enumerate(outputs):
        x, name, fires = fed.point(row), table.row_name(row), bool(table.label(row))
        for k, unit in enumerate(hidden, 1):
            if unit.tie == "wrong" and unit.total(x) == unit.threshold:
                numbers = say.numbers(unit.threshold, "=", unit.threshold)
                return say("mark.network_tie", row=name, unit=f.name(f"h{k}"), numbers=numbers)
        if not is_right(output.total(on) - output.threshold, fires, output.tie):
            numbers = say.numbers(
                output.total(on), say.convention.relation(fires), output.threshold
            )
            given = f.vector(list(map(f.number, on)))
            return say("mark.network_wrong", row=name, hidden=given, numbers=numbers)
    return None


def _cause(
    units: Units, convention: Convention, binary: bool, works: Callable[[Units, Convention], bool]
) -> str:
    """The first common confusion under which the attempt would be right."""

    def changed(weights: int, threshold: int) -> Units:
        return [Neuron([weights * w for w in u.weights], threshold * u.threshold) for u in units]

    *first, last = units
    backwards = [Neuron(unit.weights[::-1], unit.threshold) for unit in first or units]
    readings = {
        "ties_fire": (units, replace(convention, tie="fires")),
        "ties_silent": (units, replace(convention, tie="silent")),
        "reversed": (changed(-1, -1), convention),
        "threshold_for_bias" if convention.bias else "bias_for_threshold": (
            changed(1, -1),
            convention,
        ),
        "backwards": (backwards + [last] * bool(first), convention),
        "coding": (units, replace(convention, bipolar=binary and not convention.bipolar)),
    }
    return next((cause for cause, reading in readings.items() if works(*reading)), "other")


def check_attempt(
    problem: Problem,
    weights: Sequence[Number],
    threshold: Number,
    convention: Convention,
    lang: str,
) -> tuple[bool, Report]:
    """Whether a neuron, as written, is right; and a report that shows why."""
    say, written = Voice(language(lang), convention.on(problem)), Neuron(weights, threshold)
    failing = failing_rows(problem, written, say.convention)
    return not failing, Report(
        Document("", lang, list(_rows_checked(say, problem, written, failing)))
    )


def _rows_checked(
    say: Voice, problem: Problem, written: Neuron, failing: list[int]
) -> Iterator[Block]:
    """Each inequality, holding or failing. Of a large problem, only some that fail."""
    rows = problem.rows.tolist() if len(problem) <= ALL_ROWS else failing[:ALL_ROWS]
    cells: list[list[Text]] = [
        [
            problem.row_name(row),
            say.inequality(problem, row),
            say.put_in(problem, row, written),
            say("play.fails" if row in failing else "play.holds"),
        ]
        for row in rows
    ]
    if cells:
        header = [
            say.row_heading(problem),
            say("column.inequality"),
            say("column.numbers"),
            say("column.outcome"),
        ]
        yield Table(header, cells, "crcl")
    held = say("play.status", held=len(problem) - len(failing), total=len(problem))
    yield say.paragraph([*held, "."], *mark_neuron(say, problem, written).feedback)
