"""Checks that a hyperplane has a given margin, and that no hyperplane has a larger one."""

from collections.abc import Mapping
from fractions import Fraction
from math import inf, isqrt

import numpy as np

from separability.arithmetic.numbers import Array, over_common_denominator
from separability.arithmetic.rows import Plane
from separability.arithmetic.signs import in_double_precision, scores_and_errors, sides
from separability.checker.claims import are_exact, are_integers
from separability.checker.fast import weighted_sum
from separability.model.neuron import Neuron
from separability.model.problems.points import Points
from separability.model.problems.problem import Problem

_ONE_ROUNDING = 1 + Fraction(1, 2**52)  # covers one float addition


def keeps_margin(problem: Problem, neuron: Neuron, squared: Fraction, support: list[int]) -> bool:
    """Whether the neuron has this `squared` margin, with just those rows as support vectors."""
    if not (are_exact(squared) and are_integers(*support)):
        return False
    if len(neuron.weights) != problem.dimension or not support or problem.label(support[0]) is None:
        return False
    *weights, bias = plane = neuron.plane
    score = sum(w * x for w, x in zip(weights, problem.point(support[0]), strict=True)) + bias
    level = Fraction(score if problem.label(support[0]) else -score)
    if level <= 0 or level**2 != squared * sum(w * w for w in weights):
        return False
    beyond = sides_of_level(problem.points, plane, level)
    return bool((beyond >= 0).all()) and problem.rows[beyond == 0].tolist() == support


def clears_margin(problem: Problem, neuron: Neuron, squared: Fraction) -> bool:
    """Whether the neuron is right on every row, with at least this `squared` margin.

    The functional margin that this stands for must be rational.
    """
    if not are_exact(squared) or len(neuron.weights) != problem.dimension:
        return False
    *weights, _ = plane = neuron.plane
    if (square := Fraction(squared * sum(w * w for w in weights))) <= 0:
        return False
    level = Fraction(isqrt(square.numerator), isqrt(square.denominator))
    return level**2 == square and bool((sides_of_level(problem.points, plane, level) >= 0).all())


def sides_of_level(points: Points, plane: Plane, level: Fraction) -> Array:
    """For each row, the sign of its functional margin minus the level."""
    *weights, bias = (value * level.denominator for value in plane)
    beyond = np.empty(len(points), np.int8)
    for side, rows in ((1, points.fires), (-1, ~points.fires)):
        moved = [*weights, bias - side * level.numerator]
        beyond[rows] = side * sides(points.matrix.take(np.flatnonzero(rows)), moved)
    return beyond


def bounds_margin(problem: Problem, squared: Fraction, shares: Mapping[int, Fraction]) -> bool:
    """Whether the dual solution `shares` proves that no squared margin exceeds `squared`.

    As convex weights, the shares must give a point of each class's hull, twice the margin apart. A
    separating plane passes between any two such points, so it cannot keep more from both.
    """
    if not (are_exact(squared) and are_shares(problem, shares)):
        return False
    return _squared_gap(problem.take(np.array(list(shares), np.intp)), shares) == 4 * squared


def caps_margin(problem: Problem, at_most: float, shares: Mapping[int, Fraction]) -> bool:
    """Whether the `shares` give points of the two hulls no more than twice `at_most` apart."""
    if type(at_most) is not float or not at_most > 0:
        return False
    if at_most == inf:
        return True
    if not are_shares(problem, shares):
        return False
    points, limit = problem.take(np.array(list(shares), np.intp)), 4 * Fraction(at_most) ** 2
    above = squared_gap_above(points, list(shares.values()))
    return (above is not None and above <= limit) or _squared_gap(points, shares) <= limit


def squared_gap_above(points: Points, shares: list[Fraction]) -> Fraction | None:
    """An upper bound, from floats, on the squared distance between the classes' weighted means.

    Each row has a positive share. The bound is None if the floats overflow.
    """
    pairs = list(zip(shares, points.fires.tolist(), strict=True))
    totals = {
        True: sum(share for share, fires in pairs if fires),
        False: -sum(share for share, fires in pairs if not fires),
    }
    # Each coordinate of the gap is a column's score on these correctly rounded coefficients.
    coefficients = np.array([*(float(share / totals[fires]) for share, fires in pairs), 0.0])
    gap, errors = scores_and_errors(in_double_precision(points.matrix).values.T, coefficients)
    with np.errstate(all="ignore"):
        reach = abs(gap) + errors
    if not np.isfinite(reach).all():
        return None
    return sum(Fraction(value) ** 2 for value in reach.tolist()) * _ONE_ROUNDING**2


def are_shares(problem: Problem, shares: Mapping[int, Fraction]) -> bool:
    """Whether these are exact, positive weights on rows of the problem, in both classes."""
    if not (are_exact(*shares.values()) and are_integers(*shares)):
        return False
    labels = {problem.label(row) for row in shares}
    return labels == {True, False} and all(share > 0 for share in shares.values())


def _squared_gap(points: Points, shares: Mapping[int, Fraction]) -> Fraction:
    """The exact squared distance between the classes' means, with a share for each row in turn."""
    *times, _ = over_common_denominator(list(shares.values()))
    (*p, p_scale), (*q, q_scale) = (
        weighted_sum(points, {i: n for i, n in enumerate(times) if points.fires[i] == side})
        for side in (True, False)
    )
    gap = sum((a * q_scale - b * p_scale) ** 2 for a, b in zip(p, q, strict=True))
    return Fraction(gap, (p_scale * q_scale) ** 2)
