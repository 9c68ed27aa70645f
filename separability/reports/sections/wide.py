"""Answers whose rows are never listed: a function of many inputs, or a voting rule."""

from collections import defaultdict
from collections.abc import Iterator

from separability.arithmetic.numbers import Number
from separability.model.neuron import Neuron, quota
from separability.model.problems.problem import Problem
from separability.model.problems.symbolic import Symbolic, in_runs, names_of_ones
from separability.model.proof import Proof
from separability.reports import formulas as f
from separability.reports.document import Block, Table, Text
from separability.reports.sections.solution import values_tables
from separability.reports.voice import Voice

_ROWS = 24  # of a proof that are shown


def is_reported_by_name(problem: Problem) -> bool:
    """Whether a report names the problem's inputs and does not list its rows.

    This is so for a voting rule, and for a function of too many inputs to list.
    """
    return problem.kind == "vote" or isinstance(problem, Symbolic)


def weights_blocks(say: Voice, problem: Problem, neuron: Neuron) -> Iterator[Block]:
    """Tabulate a neuron's weights, in the layout that suits the kind of problem."""
    if is_reported_by_name(problem):
        return _by_weight(say, problem, neuron)
    return values_tables(say, problem, {"column.integers": say.fed(neuron)})


def _by_weight(say: Voice, problem: Problem, neuron: Neuron) -> Iterator[Block]:
    """Tabulate the inputs grouped by weight, and then give the quota or the threshold."""
    kind, sharing = problem.kind, defaultdict[Number, list[str]](list)
    for name, weight in zip(problem.inputs, neuron.weights, strict=True):
        sharing[weight].append(name)
    cells: list[list[Text]] = [
        [in_runs(sharing[w]), f.number(w, 40)] for w in sorted(sharing, reverse=True)
    ]
    yield Table([say(f"{kind}.who"), say(f"{kind}.weight")], cells, "pr")
    if kind == "vote":
        idle = "vote.dummies" if 0 in sharing else None
        yield say.paragraph("vote.quota", idle, quota=f.number(quota(neuron), 40))
    else:
        offset = (
            say.offset
            + f.operator("=")
            + f.number(say.convention.offset(say.fed(neuron).threshold), 40)
        )
        yield say.paragraph(say.rule(problem), "table.threshold", value=offset)


def weights_section(say: Voice, problem: Problem, neuron: Neuron, minimal: bool) -> Iterator[Block]:
    """Present the weights of a voting rule, or of a function too wide to list."""
    yield say.heading("vote.weights" if problem.kind == "vote" else "neuron.heading")
    total = f.number(sum(abs(int(w)) for w in neuron.weights))
    yield say.paragraph("neuron.minimal" if minimal else "neuron.integers", total=total)
    yield from _by_weight(say, problem, neuron)
    yield say.paragraph(f"{problem.kind}.checked")


def trade_section(say: Voice, problem: Problem, proof: Proof) -> Iterator[Block]:
    """Present a proof as a trade: the rows of both classes have each input equally often."""
    kind, times = problem.kind, proof.multipliers
    rows = sorted(proof.rows, key=lambda row: not problem.label(row))
    repeated = max(times.values()) > 1
    yield say.heading("vote.trade" if kind == "vote" else "proof.heading")
    yield say.paragraph(f"{kind}.same_sum", "proof.repeated" if repeated else None)
    cells: list[list[Text]] = [
        [
            names_of_ones(problem.inputs, problem.point(row)) or say("vote.nobody"),
            say(f"{kind}.fires" if problem.label(row) else f"{kind}.rests"),
            *([f.number(times[row])] if repeated else []),
        ]
        for row in rows[:_ROWS]
    ]
    header = [
        say(f"{kind}.row"),
        say("column.outcome"),
        *([say("column.times")] if repeated else []),
    ]
    yield Table(header, cells, "plr"[: len(header)])
    if len(rows) > _ROWS:
        yield say.paragraph("problem.more_rows", count=len(rows) - _ROWS)
    if kind == "vote" and len(rows) == 4 and not repeated:
        first, traded = problem.point(rows[0]), problem.point(rows[2])
        gives, gets = (
            [a > b for a, b in zip(*pair, strict=True)]
            for pair in ((first, traded), (traded, first))
        )
        gives_names, gets_names = (names_of_ones(problem.inputs, each) for each in (gives, gets))
        key = "swap" if gives_names and gets_names else "gift" if gives_names else "gain"
        yield say.paragraph(f"vote.{key}", gives=gives_names, gets=gets_names)
    yield say.paragraph(f"{kind}.impossible")
