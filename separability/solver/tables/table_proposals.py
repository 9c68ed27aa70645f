"""Proposals for truth tables: the order tests, then the boundary rows, then the rows as points."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

import numpy as np

from separability.arithmetic.numbers import Array
from separability.checker.fast import wrong_rows
from separability.model.neuron import Certificate, Neuron, Proof
from separability.model.points import Points
from separability.model.table import TruthTable
from separability.solver import point_proposals
from separability.solver.acceptance import first_right
from separability.solver.floats.rounding import roundings
from separability.solver.floats.working_set import search, settle
from separability.solver.picking import lowest, spread
from separability.solver.planes import constant
from separability.solver.tables import order
from separability.solver.tables.quartets import quartets
from separability.support.budget import Budget

_AT_ONCE = 2**14  # rows
_FEW_GROUPS = 4  # up to here, weights in proportion to strength nearly always work
_FEW_ROWS = 128


def proposals(table: TruthTable, budget: Budget) -> Iterator[Certificate]:
    """The last proposal is always right."""
    if not (table.on and table.off):
        yield constant(table.dimension, table.on > 0)
    # Test 1 gives the plainest proof, but on a large table it is a good part of the work.
    late = table.dimension >= order.LARGE and table.is_full
    if not late and (proof := order.two_way_input(table)):
        yield proof
    if not table.is_full:
        if proof := order.unordered_pair(table):
            yield proof
    elif isinstance(edge := order.boundary(table), Proof):
        yield order.two_way_input(table) or edge
    else:
        yield from _on_boundary(edge, budget)
    answer = _row_by_row(table, budget)
    if isinstance(answer, Proof) and len(answer.multipliers) > 4:
        yield from _shorter(table, answer)
    yield answer


def renumbered(proof: Proof, rows: Array) -> Proof:
    """A proof about some of the rows, as a proof about the whole problem."""
    return Proof({int(rows[i]): times for i, times in proof.multipliers.items()})


def _on_boundary(edge: order.Boundary, budget: Budget) -> Iterator[Neuron]:
    x, firing = edge.counts.astype(float), edge.firing
    if len(edge.groups) <= _FEW_GROUPS:
        yield from _rounded(edge, np.array(edge.strengths), x, firing, 8)
    if len(x) > _AT_ONCE // 4:
        guess = search(x, edge.fires, budget)
        direction, margins = guess.weights, guess.margins
    else:
        a = np.ones((len(x), x.shape[1] + 1))
        a[:, :-1] = x
        a[firing:] *= -1
        v, _ = settle(a, np.zeros(a.shape[1]), budget)
        direction, margins = (None, None) if v is None else (v[:-1], a.dot(v))
    if direction is not None and margins is not None:
        reach = direction[0] * len(edge.signs) / margins.min()
        if len(x) > _FEW_ROWS:
            near = np.sort(lowest(margins, max(_FEW_ROWS, len(x) // 32)))
            if 0 < (split := int(near.searchsorted(firing))) < len(near):
                yield from islice(_rounded(edge, direction, x[near], split, reach), 2)
        yield from _rounded(edge, direction, x, firing, reach)


def _rounded(
    edge: order.Boundary, direction: Array, x: Array, firing: int, reach: float
) -> Iterator[Neuron]:
    for shared, below, above in roundings(direction, x, firing, reach):
        weights, shift = edge.weights(shared)
        yield Neuron(weights, Fraction(int((x[below] + x[above]).dot(shared)) + 2 * shift, 2))


def _decide(points: Points, budget: Budget) -> Certificate:
    return first_right(points, point_proposals.proposals(points, budget), budget)


def _row_by_row(table: TruthTable, budget: Budget) -> Certificate:
    """Decide some of the rows as points, and add those that the neuron gets wrong."""
    rows = spread(table.rows, _AT_ONCE)
    while isinstance(answer := _decide(table.take(rows), budget), Neuron):
        if not len(wrong := wrong_rows(table, answer)):
            return answer
        rows = np.union1d(rows, spread(wrong, _AT_ONCE // 4))
    return renumbered(answer, rows)


def _shorter(table: TruthTable, proof: Proof) -> Iterator[Proof]:
    rows = np.concatenate((proof.rows, np.setdiff1d(spread(table.rows, 2048), proof.rows)))
    for quartet in quartets(table.take(rows)):
        yield Proof(dict(sorted(renumbered(quartet, rows).multipliers.items())))
