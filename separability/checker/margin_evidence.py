"""That a plane keeps a distance from both classes, and that no plane keeps more."""

from collections.abc import Mapping
from fractions import Fraction

import numpy as np

from separability.arithmetic.numbers import Array, Number
from separability.arithmetic.rows import Plane
from separability.arithmetic.signs import sides
from separability.model.neuron import Neuron
from separability.model.points import Points
from separability.model.problem import Problem


def keeps_margin(problem: Problem, neuron: Neuron, squared: Fraction, support: list[int]) -> bool:
    """Whether the `support` rows lie just that far on their own sides, and all others farther."""
    if len(neuron.weights) != problem.dimension or not support or problem.label(support[0]) is None:
        return False
    *weights, bias = plane = neuron.plane
    score = sum(w * x for w, x in zip(weights, problem.point(support[0]), strict=True)) + bias
    level = Fraction(score if problem.label(support[0]) else -score)
    if level <= 0 or level**2 != squared * sum(w * w for w in weights):
        return False
    beyond = sides_of_level(problem.points, plane, level)
    return bool((beyond >= 0).all()) and problem.rows[beyond == 0].tolist() == support


def sides_of_level(points: Points, plane: Plane, level: Fraction) -> Array:
    """For each row, the sign of its score toward its own side, less the level."""
    *weights, bias = (value * level.denominator for value in plane)
    above = sides(points.matrix, [*weights, bias - level.numerator])
    below = -sides(points.matrix, [*weights, bias + level.numerator])
    return np.where(points.fires, above, below)


def bounds_margin(problem: Problem, squared: Fraction, shares: Mapping[int, Fraction]) -> bool:
    """Whether the shares give a point of each class's hull, twice that margin apart.

    A separating plane passes between any two such points, so it cannot keep more from both.
    """
    if any(share < 0 or problem.label(row) is None for row, share in shares.items()):
        return False
    gap: list[Number] = [0] * problem.dimension
    totals: dict[bool | None, Number] = {True: 0, False: 0}
    for row, share in shares.items():
        totals[problem.label(row)] += share
        pull = share if problem.label(row) else -share
        gap = [g + pull * x for g, x in zip(gap, problem.point(row), strict=True)]
    return set(totals.values()) == {1} and sum(g * g for g in gap) == 4 * squared
