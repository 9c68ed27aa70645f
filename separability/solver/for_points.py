"""Proposals for points: floats first, and exact pivoting when floats cannot tell."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from math import gcd

import numpy as np

from separability.checker import wrong_rows
from separability.model.budget import Budget
from separability.model.neuron import Certificate, Neuron, Proof
from separability.model.numbers import Array, ratio, short_between
from separability.model.points import Points
from separability.model.sides import exact_score
from separability.solver.dependence import independent_columns, null_space, primitive
from separability.solver.picking import lowest, sample, spread
from separability.solver.rounding import roundings
from separability.solver.simplex import Simplex
from separability.solver.working_set import search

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
    elif 1 < len(guess.rows) <= points.dimension + 2:
        yield from balanced(points, guess.rows, budget)
    if len(points) <= points.dimension:
        yield _pivot_on_spanning_columns(points, budget)
    yield pivot(points, guess.rows, budget)


def constant(dimension: int, fires: bool) -> Neuron:
    return Neuron([0] * dimension, Fraction(-1 if fires else 1, 2))


def signed_rows(points: Points, rows: Array) -> list[list[int]]:
    """Integer rows whose product with a plane is positive just when the plane is right there."""
    pairs = zip(points.matrix.integer_rows(rows), points.fires[rows].tolist(), strict=True)
    return [row if fires else [-value for value in row] for row, fires in pairs]


def as_neuron(plane: list[int]) -> Neuron:
    """The neuron of a plane, with weights that have no common factor."""
    *weights, bias = plane
    if not (common := gcd(*weights)):
        return constant(len(weights), bias > 0)
    return Neuron([w // common for w in weights], Fraction(-bias, common))


def as_proof(rows: list[int], signed: list[list[int]], times: list[int]) -> Proof:
    """From multipliers of `signed_rows`, which carry their denominators."""
    scaled = primitive([abs(t * row[-1]) for t, row in zip(times, signed, strict=True)])
    return Proof({row: t for row, t in sorted(zip(rows, scaled, strict=True)) if t})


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


def balanced(points: Points, rows: Array, budget: Budget) -> Iterator[Proof]:
    """The multipliers that make these rows cancel."""
    signed = signed_rows(points, rows)
    for times in null_space([list(column) for column in zip(*signed, strict=True)], budget)[:1]:
        yield as_proof(rows.tolist(), signed, times)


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


def _pivot_on_spanning_columns(points: Points, budget: Budget) -> Certificate:
    """With more columns than rows, most columns are combinations of a few."""
    rows = points.matrix.integer_rows(points.rows)
    spanning = independent_columns([[row[-1], *row[:-1]] for row in rows])
    columns = np.array(spanning[1:], dtype=np.intp) - 1
    answer = pivot(points.select(columns), points.rows, budget)
    return answer if isinstance(answer, Proof) else widen(answer, columns, points.dimension)


def widen(neuron: Neuron, columns: Array, dimension: int) -> Neuron:
    """A neuron on some of the columns, as a neuron on all of them."""
    weights = dict(zip(columns.tolist(), neuron.weights, strict=True))
    return Neuron([weights.get(j, 0) for j in range(dimension)], neuron.threshold)
