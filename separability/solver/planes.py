"""From points to integer rows, and from integer solutions back to certificates."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import gcd

import numpy as np

from separability.arithmetic.linear_algebra import null_space, primitive
from separability.arithmetic.numbers import Array
from separability.arithmetic.rows import HomogeneousRow, Plane, scale_of, signed
from separability.model.neuron import Neuron
from separability.model.problems.points import Points
from separability.model.proof import LazyMultipliers, Pending, Proof
from separability.support.budget import Budget

_WORTH_DEFERRING = 10  # rows; on fewer, the integers are as quick as the floats


def constant(dimension: int, fires: bool) -> Neuron:
    """The neuron with zero weights that always fires, or never does."""
    return Neuron([0] * dimension, Fraction(-1 if fires else 1, 2))


def signed_rows(points: Points, rows: Array) -> list[HomogeneousRow]:
    """These points as exact homogeneous rows, each negated if it must not fire."""
    pairs = zip(points.matrix.integer_rows(rows), points.fires[rows].tolist(), strict=True)
    return [signed(row, fires) for row, fires in pairs]


def as_neuron(plane: Plane) -> Neuron:
    """The neuron of a plane, with weights that have no common factor."""
    *weights, bias = plane
    if not (common := gcd(*weights)):
        return constant(len(weights), bias > 0)
    return Neuron([w // common for w in weights], Fraction(-bias, common))


def as_proof(numbers: list[int], rows: list[HomogeneousRow], times: list[int]) -> Proof:
    """The proof on these row `numbers`, from multipliers of their scaled, signed rows."""
    whole = primitive([abs(t * scale_of(row)) for t, row in zip(times, rows, strict=True)])
    return Proof({number: t for number, t in sorted(zip(numbers, whole, strict=True)) if t})


def cancelling_proofs(points: Points, numbers: Array, budget: Budget) -> Iterator[Proof]:
    """Propose Farkas certificates on these few rows, from multipliers that make them cancel."""
    if not 1 < len(numbers) <= points.dimension + 2:
        return
    if len(numbers) >= _WORTH_DEFERRING:
        chosen = points.take(numbers := np.sort(numbers))
        if len(numbers) == len(chosen.matrix.used_columns()) + 2:
            fixed = [1] + [0] * (len(numbers) - 1)
            yield Proof(
                LazyMultipliers(numbers.tolist(), Pending(partial(_multipliers, chosen)), fixed)
            )
    yield from _null_vector_proofs(points, numbers, budget)


def _multipliers(points: Points) -> list[int]:
    """Each point's exact multiplier in a linear dependence, or all zeros if there is none."""
    found = next(_null_vector_proofs(points, points.rows, Budget()), Proof({})).multipliers
    return [found.get(row, 0) for row in range(len(points))]


def _null_vector_proofs(points: Points, numbers: Array, budget: Budget) -> Iterator[Proof]:
    """Propose a proof from a null vector of these signed rows, if they have one."""
    rows = signed_rows(points, numbers)
    for times in null_space([list(column) for column in zip(*rows, strict=True)], budget)[:1]:
        yield as_proof(numbers.tolist(), rows, times)
