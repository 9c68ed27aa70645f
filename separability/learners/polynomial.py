"""Polynomial logistic regression: a neuron on monomials, fitted in floats and applied exactly."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array, Number, approximate, exact, rounded
from separability.arithmetic.polynomials import Monomial
from separability.arithmetic.signs import scaled, sides
from separability.learners.layers import logistic, loss
from separability.learners.rules.mlp import standardised
from separability.model.names import numbered
from separability.model.neuron import Neuron
from separability.model.nonlinear.algebra import Node
from separability.model.nonlinear.feature_maps import monomials_up_to
from separability.model.nonlinear.feature_values import all_in_floats
from separability.model.nonlinear.features import lifted_by_trees
from separability.model.problems.points import Points
from separability.support.budget import Budget

_STEPS = 50  # of Newton's method; only classes that nearly touch need more than twenty
_SETTLED = 1e-6  # a fall in the mean loss; on separable rows it would fall without end
_NEGLIGIBLE = 1e-11  # of the largest singular value


@dataclass(frozen=True)
class Polynomial:
    """A `neuron` on monomials of the inputs, each less its `centre` and over its `spread`.

    That change leaves the polynomials of each degree as they were, and keeps floats accurate.
    """

    monomials: list[Monomial]
    centre: Sequence[Number]
    spread: Sequence[Number]
    neuron: Neuron

    def _factors(self) -> list[Node]:
        shifted = [Node("sum", (_input(j), _number(-at))) for j, at in enumerate(self.centre)]
        scales = [_number(1 / Fraction(spread)) for spread in self.spread]
        return [Node("product", pair) for pair in zip(scales, shifted, strict=True)]

    def _products(self) -> list[Node]:
        return [Node("product", tuple(map(_input, monomial))) for monomial in self.monomials]

    def lifted(self, points: Points) -> Points:
        """The points in the neuron's features, exactly."""
        factors = lifted_by_trees(points, points.inputs, self._factors())
        return lifted_by_trees(factors, numbered(len(self.monomials)), self._products())

    def in_floats(self, x: Array) -> Array:
        """The neuron's features on the rows of x, in floats."""
        return all_in_floats(self._products(), all_in_floats(self._factors(), x))

    def scores(self, x: Array) -> Array:
        """A positive multiple of the polynomial's values, in floats, for drawing."""
        plane = scaled(self.neuron.plane)
        return np.asarray(self.in_floats(x) @ plane[:-1] + plane[-1])

    def signs(self, matrix: Matrix) -> Array:
        """The exact sign of the polynomial on each row."""
        points = Points.of(matrix, np.zeros(len(matrix), bool))
        return sides(self.lifted(points).matrix, self.neuron.plane)


def _number(value: Number) -> Node:
    return Node("number", value=value)


def _input(place: int) -> Node:
    return Node("input", value=place)


def fit_polynomial(points: Points, degree: int, budget: Budget) -> Polynomial:
    """The polynomial of at most this degree with the least cross-entropy, with no penalty."""
    _, means, deviations = standardised(points.matrix)
    # Short decimals keep the exact features short.
    spread = [exact(rounded(exact(2 * deviation), 1)) for deviation in deviations]
    centre = [
        step * Fraction(round(10 * mean / approximate(step)), 10)
        for mean, step in zip(means, spread, strict=True)
    ]
    chosen = monomials_up_to(points, degree)
    unfitted = Polynomial(chosen, centre, spread, Neuron([0] * len(chosen), 0))
    x = unfitted.in_floats(points.matrix.floats())
    *weights, bias = _logistic_regression(x, points.fires, budget).tolist()
    return replace(unfitted, neuron=Neuron(weights, -bias))


def _logistic_regression(x: Array, fires: Array, budget: Budget) -> Array:
    """The weights, and last the bias, by Newton's method on the whitened columns."""
    budget.check(4 * x.size * min(x.shape))
    left, sizes, right = np.linalg.svd(np.column_stack([x, np.ones(len(x))]), full_matrices=False)
    kept = sizes > _NEGLIGIBLE * sizes[0]
    white = left[:, kept]
    weights, sums = np.zeros(white.shape[1]), np.zeros(len(x))
    for _ in range(_STEPS):
        budget.check(white.size * len(weights))
        outputs, before = logistic(sums), loss(sums, fires)
        hessian = white.T @ (white * (outputs * (1 - outputs))[:, None])
        step = np.linalg.lstsq(hessian, (fires - outputs) @ white)[0]
        while loss(sums + white @ step, fires) > before:
            step /= 2
        weights += step
        sums += white @ step
        if before - loss(sums, fires) < _SETTLED:
            break
    return np.asarray(weights / sizes[kept] @ right[kept])
