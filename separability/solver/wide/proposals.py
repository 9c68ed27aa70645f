"""Proposals for a function of any width: solve a few rows, and ask the diagram for the worst."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

import numpy as np

from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array
from separability.checker.fast import Certificate
from separability.model.boolean.decision_diagram import TooLarge
from separability.model.neuron import Neuron
from separability.model.problems.points import Points
from separability.model.problems.symbolic import NARROW, Symbolic, row_number
from separability.model.proof import Proof
from separability.solver.acceptance import first_accepted
from separability.solver.planes import constant
from separability.solver.point_proposals import decide_points
from separability.solver.reductions import OnUsed
from separability.solver.smt.four_rows import four_row_proofs
from separability.solver.tables.proposals import table_proposals
from separability.solver.tables.quartets import quartets
from separability.solver.wide.groups import Groups
from separability.support import limits
from separability.support.budget import SECOND, Budget

_LONGEST_TRADE = 200  # rows on each side
# The effort that z3 may spend on a four-row proof.
_TO_SHORTEN = SECOND // 2  # where the BDDs can decide without it
_LAST_RESORT = 10 * SECOND  # where the BDDs are too large

type Cuts = list[tuple[Array, bool]]  # the rows found so far, each with its output


def wide_proposals(problem: Symbolic, budget: Budget) -> Iterator[Certificate]:
    """Propose certificates for a function given by formulas. The last is always right."""
    if len(problem.used) <= NARROW:
        yield _on_table(problem, budget)
    elif (own := problem.own_neuron) is not None:
        budget.technique = "the voting rule's own weights"
        yield own
    else:
        for certificate in _on_diagrams(problem, budget):
            budget.technique = "cutting planes on a binary decision diagram"
            yield certificate


def _on_diagrams(problem: Symbolic, budget: Budget) -> Iterator[Certificate]:
    """Propose certificates by cutting planes on the BDDs, with shared weights at first."""
    try:
        on, off = problem.diagrams
    except TooLarge:
        if problem.dimension <= limits.TABLE_INPUTS:
            yield _on_table(problem, budget)
            return
        yield from four_row_proofs(problem, budget, _LAST_RESORT)
        raise
    if on.is_empty or off.is_empty:
        yield constant(problem.dimension, not on.is_empty)
        return
    groups = Groups.of(problem)
    rows: Cuts = []
    if isinstance(answer := _cutting_planes(problem, groups, rows, budget), Neuron):
        yield answer
        return
    # That proof is about counts. It is one about rows too, if the groups are interchangeable.
    rows += _traded(problem, groups, rows, answer)
    yield from (_numbered(proof, rows) for proof in quartets(_points(groups.apart(), rows)))
    yield from four_row_proofs(problem, budget, _TO_SHORTEN)
    answer = _cutting_planes(problem, groups.apart(), rows, budget)
    yield _numbered(answer, rows) if isinstance(answer, Proof) else answer


def _on_table(problem: Symbolic, budget: Budget) -> Certificate:
    """Decide on the truth table of the inputs that the function reads."""
    narrow = OnUsed(problem)
    table = narrow.table
    return narrow.back(first_accepted(table, table_proposals(table, budget), budget))


def _cutting_planes(problem: Symbolic, groups: Groups, rows: Cuts, budget: Budget) -> Certificate:
    """Decide by cutting planes: solve on `rows`, and append the BDDs' worst row of each class.

    A proof names the rows by their indices in that list.
    """
    on, off = problem.diagrams
    answer = (
        decide_points(_points(groups, rows), budget)
        if rows
        else Neuron([1] * len(groups.members), 0)
    )
    while isinstance(answer, Neuron):
        budget.check(100 * len(on.levels))
        weights = groups.weights(list(map(int, answer.weights)))
        (least, firing), (negated, silent) = (
            on.lightest(weights),
            off.lightest([-w for w in weights]),
        )
        if least > -negated:
            return Neuron(weights, Fraction(least - negated, 2))
        rows += [(firing, True), (silent, False)]
        answer = decide_points(_points(groups, rows), budget)
    return answer


def _points(groups: Groups, rows: Cuts) -> Points:
    """The cuts as labelled points, whose coordinates are the groups' counts."""
    counts = groups.counts(np.array([row for row, _ in rows]))
    return Points.of(Matrix(counts), np.array([fires for _, fires in rows]))


def _traded(problem: Symbolic, groups: Groups, rows: Cuts, proof: Proof) -> Cuts:
    """Turn a proof on counts, or a shorter one, into a trade: rows that cancel input by input."""
    with suppress(StopIteration):
        proof = next(quartets(_points(groups, rows)))
    if sum(proof.multipliers.values()) > 2 * _LONGEST_TRADE:
        return []
    traded = []
    for side in (True, False):
        places = [
            k for k, times in proof.multipliers.items() if rows[k][1] == side for _ in range(times)
        ]
        traded += groups.rows_with_counts(
            groups.counts(np.array([rows[k][0] for k in places])).tolist()
        )
    labelled = ((row, problem.label(row_number(row))) for row in traded)
    return [(row, fires) for row, fires in labelled if fires is not None]


def _numbered(proof: Proof, rows: Cuts) -> Proof:
    """Renumber a proof from indices among the cuts to the function's own row numbers."""
    multipliers: dict[int, int] = {}
    for place, times in proof.multipliers.items():
        number = row_number(rows[place][0])
        multipliers[number] = multipliers.get(number, 0) + times
    return Proof(dict(sorted(multipliers.items())))
