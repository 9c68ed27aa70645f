"""Checks that a hyperplane has a given margin, and that no hyperplane has a larger one."""

from collections.abc import Mapping
from fractions import Fraction

import numpy as np

from separability.arithmetic.numbers import Array, over_common_denominator
from separability.arithmetic.rows import Plane
from separability.arithmetic.signs import sides
from separability.checker.claims import are_exact, are_integers
from separability.checker.fast import weighted_sum
from separability.model.neuron import Neuron
from separability.model.problems.points import Points
from separability.model.problems.problem import Problem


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
    if not (are_exact(squared, *shares.values()) and are_integers(*shares)):
        return False
    if any(share <= 0 or problem.label(row) is None for row, share in shares.items()):
        return False
    points, ends = problem.take(np.array(list(shares), np.intp)), []
    *times, _ = over_common_denominator(list(shares.values()))
    for side in (True, False):
        if not (own := {i: n for i, n in enumerate(times) if points.fires[i] == side}):
            return False
        ends.append(weighted_sum(points, own))
    (*p, p_scale), (*q, q_scale) = ends
    gap = sum((a * q_scale - b * p_scale) ** 2 for a, b in zip(p, q, strict=True))
    return gap * squared.denominator == 4 * squared.numerator * (p_scale * q_scale) ** 2
