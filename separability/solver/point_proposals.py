"""Proposals for points: floats, then floats in better coordinates, then exact pivoting."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from separability.arithmetic.linear_algebra import independent_columns, primitive
from separability.arithmetic.numbers import Array, ratio, short_between
from separability.arithmetic.signs import exact_score, scaled
from separability.checker.fast import wrong_rows
from separability.model.neuron import Certificate, Neuron, Proof
from separability.model.points import Points
from separability.solver.acceptance import first_right
from separability.solver.exact.simplex import Simplex
from separability.solver.floats import whitening
from separability.solver.floats.rounding import roundings
from separability.solver.floats.working_set import scores, search
from separability.solver.picking import lowest, sample, spread
from separability.solver.planes import as_neuron, as_proof, balanced, constant, signed_rows, widen
from separability.support.budget import Budget

_QUICK_TO_PIVOT = 5  # columns
_SMALL = 2**22  # numbers; up to here a float copy is cheaper than converting at each round


def proposals(points: Points, budget: Budget) -> Iterator[Certificate]:
    """The last proposal is always right."""
    if (positives := int(np.count_nonzero(points.fires))) in (0, len(points)):
        yield constant(points.dimension, positives > 0)
    x = points.matrix.values
    x = x.astype(float, copy=False) if x.size <= _SMALL else x
    guess = search(x, points.fires, budget)
    if guess.weights is not None and guess.margins is not None:
        yield from _rounded(points, guess.weights, guess.margins)
    else:
        yield from balanced(points, guess.rows, budget)
    if len(points) <= points.dimension:
        yield _on_spanning_columns(points, budget)
    if points.dimension > _QUICK_TO_PIVOT:
        for answer in whitening.proposals(points, guess.rows, budget):
            if isinstance(answer, Neuron):
                yield from _shortened(points, answer)
            yield answer
    yield pivot(points, guess.rows, budget)


def _rounded(points: Points, direction: Array, margins: Array) -> Iterator[Neuron]:
    """A few roundings, the smallest first, each tried on the rows nearest the plane."""
    count = 60 + 3 * points.dimension
    yes, no = (lowest(np.where(s, margins, np.inf), count) for s in (points.fires, ~points.fires))
    if not len(yes) or not len(no):
        return
    near = points.matrix.take(np.concatenate((yes, no)))
    with np.errstate(all="ignore"):
        x = near.values.astype(float)
        x -= x[0]
        # Stretched this far, rounding cannot move a row across the margin.
        reach = abs(direction).max() * abs(x).sum(axis=1).max() / margins.min()
        found = list(islice(roundings(direction, x, len(yes), 2 * reach), 24))
    # Ever fewer of the larger ones, since each costs a pass over all the rows.
    for weights, *ends in found[:2] + found[4::8] + found[-1:]:
        weights = primitive(weights)
        low, high = (ratio(exact_score(weights, row), row[-1]) for row in near.integer_rows(ends))
        if low < high:
            yield Neuron(weights, short_between(low, high))


def _shortened(points: Points, neuron: Neuron) -> Iterator[Neuron]:
    plane = scaled(neuron.plane)
    with np.errstate(all="ignore"):
        margins = (scores(points.matrix.values, plane[:-1]) + plane[-1]) * (points.fires * 2.0 - 1)
    if margins.min() > 0:
        yield from _rounded(points, plane[:-1], margins)


def pivot(points: Points, start: Array, budget: Budget) -> Certificate:
    """Decide exactly, starting on these rows and adding those that the plane gets wrong."""
    simplex, numbers = Simplex(points.dimension + 1), []
    batch = 6 * (points.dimension + 2)
    fresh = start if len(start) else sample(points.fires, batch)
    while len(fresh):
        numbers += fresh.tolist()
        simplex.add([[*row, -1] for row in signed_rows(points, fresh)])
        if clash := simplex.run(budget):
            signed = [simplex.rows[i][:-1] for i in clash]
            return as_proof([numbers[i] for i in clash], signed, list(clash.values()))
        neuron = as_neuron(simplex.vertex()[:-1])
        fresh = spread(wrong_rows(points, neuron), batch)
    return neuron


def _on_spanning_columns(points: Points, budget: Budget) -> Certificate:
    """With more columns than rows, most columns are combinations of a few."""
    rows = points.matrix.integer_rows(points.rows)
    spanning = independent_columns([[row[-1], *row[:-1]] for row in rows])
    columns = np.array(spanning[1:], dtype=np.intp) - 1
    narrow = points.select(columns)
    answer = first_right(narrow, proposals(narrow, budget), budget)
    return answer if isinstance(answer, Proof) else widen(answer, columns, points.dimension)
