"""Proposals for truth tables: the order tests, then the boundary rows, then the rows as points."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from separability.checker import objection, wrong_rows
from separability.model.budget import Budget
from separability.model.matrix import Matrix
from separability.model.neuron import Certificate, Neuron, Proof
from separability.model.numbers import Array
from separability.model.points import Points
from separability.model.table import TruthTable
from separability.solver import for_points, order
from separability.solver.least_distance import least_distance
from separability.solver.quartets import quartets
from separability.solver.rounding import roundings
from separability.solver.working_set import spread

_AT_ONCE = 2**14  # rows
_FEW_GROUPS = 5  # up to here, weights in proportion to strength nearly always work
_FEW_ROWS = 400


def proposals(table: TruthTable, budget: Budget) -> Iterator[Certificate]:
    """The last proposal is always right."""
    if not (table.on and table.off):
        yield for_points.constant(table.dimension, table.on > 0)
    if proof := order.two_way_input(table):
        yield proof
    if not table.is_full:
        if proof := order.unordered_pair(table):
            yield proof
    elif isinstance(edge := order.boundary(table), Proof):
        yield edge
    else:
        for shared, threshold in _on_boundary(edge, budget):
            weights, shift = edge.weights(shared)
            yield Neuron(weights, threshold + shift if shift else threshold)
    answer = _row_by_row(table, budget)
    if isinstance(answer, Proof) and len(answer.multipliers) > 4:
        yield from _shorter(table, answer)
    yield answer


def renumbered(proof: Proof, rows: Array) -> Proof:
    """A proof about some of the rows, as a proof about the whole problem."""
    return Proof({int(rows[i]): times for i, times in proof.multipliers.items()})


def _on_boundary(edge: order.Boundary, budget: Budget) -> Iterator[tuple[list[int], Fraction]]:
    """A weight for each group, and a threshold."""
    x = edge.counts.astype(float)
    for direction in _directions(edge, x, budget):
        for shared, below, above in roundings(direction, x, edge.fires, 64 * direction[0]):
            ends = x[below] + x[above]
            yield shared, Fraction(int(ends @ shared), 2)
            break
    points = Points.of(Matrix(edge.counts), edge.fires)
    if isinstance(answer := _decide(points, budget), Neuron):
        yield list(map(int, answer.weights)), answer.threshold


def _directions(edge: order.Boundary, x: Array, budget: Budget) -> Iterator[Array]:
    if len(edge.groups) <= _FEW_GROUPS:
        yield np.array(edge.strengths) / (2 * edge.strengths[0])
    if len(x) <= _FEW_ROWS:
        a = np.full((len(x), x.shape[1] + 1), 8.0)  # a large constant makes the threshold cheap
        a[:, :-1] = x
        a[~edge.fires] *= -1
        if (v := least_distance(a, budget)[0]) is not None:
            yield v[:-1]


def _decide(points: Points, budget: Budget) -> Certificate:
    return next(c for c in for_points.proposals(points, budget) if not objection(points, c))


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
