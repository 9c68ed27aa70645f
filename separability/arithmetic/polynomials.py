"""Polynomials with integer coefficients, on rows of integers."""

import numpy as np

from separability.arithmetic.numbers import Array
from separability.arithmetic.signs import largest
from separability.support.budget import Budget

type Monomial = tuple[int, ...]  # the inputs that are multiplied; () is the constant
type Terms = dict[Monomial, int]


def products(x: Array, monomials: list[Monomial]) -> Array:
    """The value of each monomial on each row, with a column for each monomial."""
    x = _wide_enough(x, monomials, 1)
    columns = np.array([x[:, m].prod(axis=1) for m in monomials], dtype=x.dtype)
    return columns.reshape(len(monomials), len(x)).T


def values_on(x: Array, terms: Terms, budget: Budget) -> Array:
    """The exact value of the polynomial on each row."""
    x = _wide_enough(x, list(terms), sum(map(abs, terms.values())))
    values = np.zeros(len(x), x.dtype)
    for monomial, coefficient in terms.items():
        budget.check(len(x) * len(monomial))
        values += coefficient * x[:, monomial].prod(axis=1)
    return values


def _wide_enough(x: Array, monomials: list[Monomial], weight: int) -> Array:
    """x in a type that cannot overflow, for coefficients whose sizes add up to `weight`."""
    reach = weight * largest(x) ** max(map(len, monomials), default=0)
    return x if reach < 2**63 else x.astype(object)
