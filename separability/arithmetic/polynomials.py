"""Polynomials with integer coefficients, on rows of integers."""

import numpy as np

from separability.arithmetic.numbers import Array
from separability.arithmetic.signs import largest
from separability.support.budget import Budget

type Monomial = tuple[int, ...]  # the inputs that are multiplied; () is the constant
type Terms = dict[Monomial, int]


def products(x: Array, monomials: list[Monomial]) -> Array:
    """The value of each monomial on each row, with a column for each monomial."""
    kind = _wide_enough(x, monomials, 1)
    columns = np.array([x[:, m].astype(kind).prod(axis=1) for m in monomials], kind)
    return columns.reshape(len(monomials), len(x)).T


def values_on(x: Array, terms: Terms, budget: Budget) -> Array:
    """The exact value of the polynomial on each row."""
    kind = _wide_enough(x, list(terms), sum(map(abs, terms.values())))
    values: Array = np.zeros(len(x), kind)
    for monomial, coefficient in terms.items():
        budget.check(len(x) * len(monomial))
        values += coefficient * x[:, monomial].astype(kind).prod(axis=1)
    return values


def _wide_enough(x: Array, monomials: list[Monomial], weight: int) -> type:
    """A type that cannot overflow, for coefficients whose sizes add up to `weight`."""
    reach = max(weight, 1) * largest(x) ** max(map(len, monomials), default=0)
    return np.int64 if reach < 2**63 else object
