"""Proposals for truth tables: the order tests, then the boundary rows, then the rows as points."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

import numpy as np

from separability.arithmetic.numbers import Array
from separability.checker.fast import Certificate, wrong_rows
from separability.model.neuron import Neuron
from separability.model.problems.table import TruthTable
from separability.model.proof import Proof
from separability.solver.floats.rounding import roundings
from separability.solver.floats.working_set import search, solve_pool
from separability.solver.planes import constant
from separability.solver.point_proposals import decide_points
from separability.solver.reductions import OnRows
from separability.solver.sampling import lowest, spread
from separability.solver.tables import order
from separability.solver.tables.quartets import quartets
from separability.support.budget import Budget

_AT_ONCE = 2**14  # rows that are solved as points at first; each round adds a quarter as many
_FEW_GROUPS = 4  # up to here, weights in proportion to strength nearly always work
_FEW_ROWS = 128  # of a larger boundary, the rows nearest the plane are rounded for first
_STRENGTH_REACH = 8  # the largest weight that is tried in proportion to strength
_SEARCHED_FOR_FOUR = 2048  # rows that are sampled in search of a four-row proof


def table_proposals(table: TruthTable, budget: Budget) -> Iterator[Certificate]:
    """Propose certificates for a truth table, the quickest first. The last is always right."""
    budget.technique = "one class"
    if not (table.on and table.off):
        yield constant(table.dimension, table.on > 0)
    budget.technique = "unateness and order of the inputs"
    # Test 1 gives the plainest proof, but on a large table it is a good part of the work.
    late = table.dimension >= order.LARGE and table.is_full
    if not late and (proof := order.binate_input_proof(table)):
        yield proof
    if not table.is_full:
        if proof := order.incomparable_pair_proof(table):
            yield proof
    elif isinstance(edge := order.boundary(table), Proof):
        yield order.binate_input_proof(table) or edge
    else:
        budget.technique = "weights fitted to the boundary rows, checked exactly"
        yield from _on_boundary(edge, budget)
    answer = _row_by_row(table, budget)
    if isinstance(answer, Proof) and len(answer.multipliers) > 4:
        budget.technique = "search for four infeasible rows"
        yield from _shorter(table, answer)
    yield answer


def _on_boundary(edge: order.Boundary, budget: Budget) -> Iterator[Neuron]:
    """Propose neurons for the boundary rows: from the Chow parameters, then from a float fit."""
    x, firing = edge.counts.astype(float), edge.firing
    if len(edge.groups) <= _FEW_GROUPS:
        yield from _rounded(edge, np.array(edge.strengths), x, firing, _STRENGTH_REACH)
    if len(x) > _AT_ONCE // 4:
        guess = search(x, edge.fires, budget)
        direction, margins = guess.weights, guess.margins
    else:
        a = np.ones((len(x), x.shape[1] + 1))  # the signed rows
        a[:, :-1] = x
        a[firing:] *= -1
        v, _ = solve_pool(a, np.zeros(a.shape[1]), budget)
        direction, margins = (None, None) if v is None else (v[:-1], a.dot(v))
    if direction is not None and margins is not None:
        # Stretched this far, rounding cannot move a row across the margin.
        reach = direction[0] * len(edge.signs) / margins.min()
        if len(x) > _FEW_ROWS:
            near = np.sort(lowest(margins, max(_FEW_ROWS, len(x) // 32)))
            if 0 < (split := int(near.searchsorted(firing))) < len(near):
                yield from islice(_rounded(edge, direction, x[near], split, reach), 2)
        yield from _rounded(edge, direction, x, firing, reach)


def _rounded(
    edge: order.Boundary, direction: Array, x: Array, firing: int, reach: float
) -> Iterator[Neuron]:
    """Propose a neuron for each integer rounding of the groups' weights that seems to separate."""
    for shared, below, above in roundings(direction, x, firing, reach):
        weights, shift = edge.weights(shared)
        yield Neuron(weights, Fraction(int((x[below] + x[above]).dot(shared)) + 2 * shift, 2))


def _row_by_row(table: TruthTable, budget: Budget) -> Certificate:
    """Decide some of the rows as points, and add those that the neuron gets wrong."""
    some = OnRows(table, spread(table.rows, _AT_ONCE))
    while isinstance(answer := some.back(decide_points(some.points, budget)), Neuron):
        if not len(wrong := wrong_rows(table, answer)):
            break
        some = OnRows(table, np.union1d(some.rows, spread(wrong, _AT_ONCE // 4)))
    return answer


def _shorter(table: TruthTable, proof: Proof) -> Iterator[Proof]:
    """Propose four-row proofs, sought among a longer proof's rows and a sample of the others."""
    others = np.setdiff1d(spread(table.rows, _SEARCHED_FOR_FOUR), proof.rows)
    rows = np.concatenate((proof.rows, others))
    for quartet in quartets(table.take(rows)):
        yield Proof(dict.fromkeys(quartet.by_number(rows).rows, 1))
