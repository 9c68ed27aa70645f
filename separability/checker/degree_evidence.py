"""Checks that a polynomial separates the classes, and that none of a lower degree does."""

import numpy as np

from separability.arithmetic.polynomials import Terms, values_on
from separability.checker.claims import are_integers
from separability.checker.fast import Objection, signed_multipliers
from separability.model.problems.problem import Problem
from separability.model.proof import Proof
from separability.support.budget import Budget


def separates(problem: Problem, terms: Terms, degree: int) -> bool:
    """Whether the polynomial has at most that degree, and the sign of each row's class."""
    if not are_integers(degree, *terms.values(), *(j for m in terms for j in m)):
        return False
    if any(len(m) > degree or not set(m) <= set(range(problem.dimension)) for m in terms):
        return False
    points = problem.points
    x, denominator = points.matrix.compact_integers()
    # Multiplied by a power of the denominator, it is a polynomial in the numerators.
    whole = {m: c * denominator ** (degree - len(m)) for m, c in terms.items()}
    values = values_on(x, whole, Budget())
    return bool(np.where(points.fires, values > 0, values < 0).all())


def rules_out(problem: Problem, proof: Proof, degree: int) -> bool:
    """Whether every monomial of at most that degree cancels under the proof.

    With signed multipliers t, the sum of t_i t_j (1 + x_i . x_j)^degree over all pairs of rows is
    a sum of squares, one for each monomial's total. So it is 0 just when they all are.
    """
    if isinstance(signed := signed_multipliers(problem, proof), Objection):
        return False
    x, _ = problem.take(np.array(list(signed))).matrix.integers()
    x, times = x.astype(object), np.array(list(signed.values()), dtype=object)
    return not sum(t * ((1 + x @ row) ** degree @ times) for t, row in zip(times, x, strict=True))


def is_one_point_twice(problem: Problem, proof: Proof) -> bool:
    """Whether the proof's rows are one point in both classes, which no function separates."""
    if not are_integers(*proof.rows):
        return False
    labels = {problem.label(row) for row in proof.rows}
    return labels == {True, False} and len({problem.point(row) for row in proof.rows}) == 1
