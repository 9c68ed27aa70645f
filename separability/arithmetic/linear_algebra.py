"""Exact linear algebra on rows of integers, by FLINT."""

from collections.abc import Sequence
from math import gcd
from typing import Any

lazy from flint import fmpz_mat, nmod_mat

from separability.arithmetic.rows import Plane
from separability.support.budget import Budget

_PRIME = 2**61 - 1


def null_space(equations: Sequence[list[int]], budget: Budget) -> list[list[int]]:
    """A basis of the integer vectors that every equation sends to zero."""
    return budget.call(_null_space, equations, work=_elimination_work(equations))


def planes_through(rows: Sequence[list[int]], budget: Budget) -> list[Plane]:
    """A basis of the planes that hold all the rows. A rank modulo a prime is never too high."""
    full_rank = len(independent_columns(rows)) == len(rows[0])
    return [] if full_rank else null_space(rows, budget)


def _null_space(equations: Sequence[list[int]]) -> list[list[int]]:
    basis, count = fmpz_mat(list(equations)).nullspace()
    columns = range(basis.nrows())
    return [primitive([basis[i, k] for i in columns]) for k in range(count)]


def solve_square(matrix: list[list[int]], right: list[int], budget: Budget) -> list[int]:
    """The solution's numerators, then their denominator. A singular matrix divides by zero."""
    return budget.call(_solve_square, matrix, right, work=_elimination_work(matrix))


def _solve_square(matrix: list[list[int]], right: list[int]) -> list[int]:
    solution: Any = fmpz_mat(matrix).solve(fmpz_mat(len(right), 1, right))
    numerators, denominator = solution.numer_denom()
    return [*map(int, numerators.entries()), int(denominator)]


def product(left: Sequence[list[int]], right: list[list[int]], budget: Budget) -> list[list[int]]:
    return budget.call(_product, left, right, work=10 * len(left) * len(right) * len(right[0]))


def _product(left: Sequence[list[int]], right: list[list[int]]) -> list[list[int]]:
    return [list(map(int, row)) for row in (fmpz_mat(list(left)) * fmpz_mat(right)).tolist()]


def _elimination_work(rows: Sequence[list[int]]) -> int:
    """As measured, about three operations for each of rows cubed times bits."""
    size = min(len(rows), len(rows[0]))
    return 3 * size**3 * (max(map(abs, rows[size // 2]), default=0).bit_length() + 4)


def primitive(vector: list[Any]) -> list[int]:
    """The vector without its common factor."""
    integers = list(map(int, vector))
    common = gcd(*integers) or 1
    return [value // common for value in integers]


def independent_columns(rows: Sequence[list[int]]) -> list[int]:
    """Columns that span the others, unless a 61-bit prime happens to divide a minor."""
    reduced, rank = nmod_mat(fmpz_mat(list(rows)), _PRIME).rref()
    columns, j = [], 0
    for i in range(rank):
        while not reduced[i, j]:
            j += 1
        columns.append(j)
    return columns
