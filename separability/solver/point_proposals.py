"""Proposals for points: floats, then floats in better coordinates, then exact pivoting."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from separability.arithmetic.linear_algebra import independent_columns, primitive
from separability.arithmetic.numbers import Array, ratio, short_between
from separability.arithmetic.rows import HomogeneousRow, exact_score, scale_of
from separability.arithmetic.signs import in_double_precision, scaled
from separability.checker.fast import Certificate, is_enclosed, wrong_rows
from separability.model.neuron import Neuron
from separability.model.problems.points import Points
from separability.solver.acceptance import first_accepted
from separability.solver.floats import whitening
from separability.solver.floats.rounding import roundings
from separability.solver.floats.working_set import scores, search
from separability.solver.planes import as_neuron, as_proof, cancelling_proofs, constant, signed_rows
from separability.solver.reductions import OnColumns
from separability.solver.sampling import lowest, sample, spread
from separability.solver.simplex import Simplex
from separability.support.budget import Budget

_QUICK_TO_PIVOT = 5  # columns; up to here, exact pivoting is quick enough to skip whitening
_NEAR_ROWS, _NEAR_ROWS_PER_COLUMN = 60, 3  # of each class; enough to rule out most roundings
_ROUNDINGS = 24  # that are collected, for `_TRIED` to choose from
# Each try costs a pass over all the rows, so larger roundings are tried more sparsely. The largest
# is always tried.
_TRIED = (0, 1, 4, 12, 20)
_SLOW_TO_REFUTE = 200  # rows of a proof; with more, exact multipliers cost more than a new search
_SMALL = 2**22  # numbers; up to here a float copy is cheaper than converting at each round


def proposals(points: Points, budget: Budget) -> Iterator[Certificate]:
    """Propose certificates for dense points, the quickest first. The last is always right."""
    budget.technique = "one class"
    if (positives := points.positives) in (0, len(points)):
        yield constant(points.dimension, positives > 0)
    budget.technique = "floating-point search, checked exactly"
    x = points.matrix.values
    x = x.astype(float, copy=False) if x.size <= _SMALL else x
    guess = search(x, points.fires, budget)
    if guess.weights is None and _is_lost_in_narrow_floats(points, guess.rows, budget):
        guess = search(in_double_precision(points.matrix).values, points.fires, budget)
    if guess.weights is not None and guess.margins is not None:
        yield from _rounded(points, guess.weights, guess.margins)
    else:
        yield from cancelling_proofs(points, guess.rows, budget)
    if len(points) <= points.dimension:
        yield _on_spanning_columns(points, budget)
    if points.dimension > _QUICK_TO_PIVOT:
        budget.technique = "floating-point search in whitened coordinates, checked exactly"
        for answer in whitening.proposals(points, guess.rows, budget):
            if isinstance(answer, Neuron):
                yield from _shortened(points, answer)
            yield answer
    budget.technique = "exact simplex method"
    yield pivot(points, guess.rows, budget)


def _is_lost_in_narrow_floats(points: Points, rows: Array, budget: Budget) -> bool:
    """Whether a long proof on these rows fails for the decimals that float32s stand for.

    They differ in the eighth digit, which can turn a tiny multiplier negative.
    """
    if points.matrix.values.dtype != np.float32 or len(rows) < _SLOW_TO_REFUTE:
        return False
    proof = next(cancelling_proofs(points, rows, budget), None)
    return proof is not None and proof.is_long and not is_enclosed(points, proof)


def _rounded(points: Points, direction: Array, margins: Array) -> Iterator[Neuron]:
    """Propose integer roundings of a direction, smallest first, tried on the nearest rows."""
    count = _NEAR_ROWS + _NEAR_ROWS_PER_COLUMN * points.dimension
    yes, no = (lowest(np.where(s, margins, np.inf), count) for s in (points.fires, ~points.fires))
    if not len(yes) or not len(no):
        return
    near = points.matrix.take(np.concatenate((yes, no)))
    with np.errstate(all="ignore"):
        x = near.values.astype(float)
        x -= x[0]
        # Stretched this far, rounding cannot move a row across the margin.
        reach = abs(direction).max() * abs(x).sum(axis=1).max() / margins.min()
        found = list(islice(roundings(direction, x, len(yes), 2 * reach), _ROUNDINGS))
    for weights, *ends in [found[k] for k in _TRIED if k < len(found) - 1] + found[-1:]:
        weights = primitive(weights)
        low, high = (
            ratio(exact_score(weights, row), scale_of(row)) for row in near.integer_rows(ends)
        )
        if low < high:
            yield Neuron(weights, short_between(low, high))


def _shortened(points: Points, neuron: Neuron) -> Iterator[Neuron]:
    """Propose neurons with smaller weights, by rounding those of a separating neuron."""
    plane = scaled(neuron.plane)
    with np.errstate(all="ignore"):
        margins = (scores(points.matrix.values, plane[:-1]) + plane[-1]) * (points.fires * 2.0 - 1)
    if margins.min() > 0:
        yield from _rounded(points, plane[:-1], margins)


def pivot(points: Points, start: Array, budget: Budget) -> Certificate:
    """Decide exactly by the simplex method, from these rows and adding any that are violated."""
    simplex, numbers = Simplex(points.dimension + 1), []
    batch = 6 * (points.dimension + 2)
    fresh = start if len(start) else sample(points.fires, batch)
    while len(fresh):
        numbers += fresh.tolist()
        simplex.add([[*row, -1] for row in signed_rows(points, fresh)])  # each product at least 1
        if clash := simplex.run(budget):
            used = [numbers[i] for i in clash]
            rows = [HomogeneousRow(simplex.rows[i][:-1]) for i in clash]
            return as_proof(used, rows, list(clash.values()))
        neuron = as_neuron(simplex.vertex()[:-1])
        fresh = spread(wrong_rows(points, neuron), batch)
    return neuron


def _on_spanning_columns(points: Points, budget: Budget) -> Certificate:
    """Decide on a column basis alone, which is far smaller where columns outnumber rows."""
    rows = points.matrix.integer_rows(points.rows)
    # The constant column comes first, so that it is among those that span.
    spanning = independent_columns([[scale_of(row), *row[:-1]] for row in rows])
    narrow = OnColumns(points, np.array(spanning[1:], dtype=np.intp) - 1)
    return narrow.back(decide_points(narrow.points, budget))


def decide_points(points: Points, budget: Budget) -> Certificate:
    """The checked certificate for dense points."""
    return first_accepted(points, proposals(points, budget), budget)
