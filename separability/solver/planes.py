"""From points to integer rows, and from integer solutions back to certificates."""

from collections.abc import Iterator
from fractions import Fraction
from math import gcd

from separability.arithmetic.linear_algebra import null_space, primitive
from separability.arithmetic.numbers import Array
from separability.model.neuron import Neuron, Proof
from separability.model.points import Points
from separability.support.budget import Budget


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


def balanced(points: Points, rows: Array, budget: Budget) -> Iterator[Proof]:
    """The multipliers that make these rows cancel."""
    if not 1 < len(rows) <= points.dimension + 2:
        return
    signed = signed_rows(points, rows)
    for times in null_space([list(column) for column in zip(*signed, strict=True)], budget)[:1]:
        yield as_proof(rows.tolist(), signed, times)


def widen(neuron: Neuron, columns: Array, dimension: int) -> Neuron:
    """A neuron on some of the columns, as a neuron on all of them."""
    weights = dict(zip(columns.tolist(), neuron.weights, strict=True))
    return Neuron([weights.get(j, 0) for j in range(dimension)], neuron.threshold)
