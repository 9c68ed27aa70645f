"""Exact linear algebra on rows of integers, by FLINT."""

from math import gcd
from typing import Any

from separability.support.budget import Budget

_PRIME = 2**61 - 1


def null_space(equations: list[list[int]], budget: Budget) -> list[list[int]]:
    """A basis of the integer vectors that every equation sends to zero."""
    return budget.call(_null_space, equations, work=_elimination_work(equations))


def _null_space(equations: list[list[int]]) -> list[list[int]]:
    from flint import fmpz_mat

    basis, count = fmpz_mat(equations).nullspace()
    columns = range(basis.nrows())
    return [primitive([basis[i, k] for i in columns]) for k in range(count)]


def solve_square(matrix: list[list[int]], right: list[int], budget: Budget) -> list[int]:
    """The solution's numerators, then their denominator. A singular matrix divides by zero."""
    solution = budget.call(_solve_square, matrix, right, work=_elimination_work(matrix))
    if solution is None:
        raise ZeroDivisionError
    return solution


def _solve_square(matrix: list[list[int]], right: list[int]) -> list[int] | None:
    from flint import fmpz_mat

    try:
        solution: Any = fmpz_mat(matrix).solve(fmpz_mat(len(right), 1, right))
    except ZeroDivisionError:
        return None
    numerators, denominator = solution.numer_denom()
    return [*map(int, numerators.entries()), int(denominator)]


def product(left: list[list[int]], right: list[list[int]], budget: Budget) -> list[list[int]]:
    return budget.call(_product, left, right, work=10 * len(left) * len(right) * len(right[0]))


def _product(left: list[list[int]], right: list[list[int]]) -> list[list[int]]:
    from flint import fmpz_mat

    return [list(map(int, row)) for row in (fmpz_mat(left) * fmpz_mat(right)).tolist()]


def _elimination_work(rows: list[list[int]]) -> int:
    """As measured, about three operations for each of rows cubed times bits."""
    size = min(len(rows), len(rows[0]))
    return 3 * size**3 * (max(map(abs, rows[size // 2]), default=0).bit_length() + 4)


def primitive(vector: list[Any]) -> list[int]:
    """The vector without its common factor."""
    integers = list(map(int, vector))
    common = gcd(*integers) or 1
    return [value // common for value in integers]


def independent_columns(rows: list[list[int]]) -> list[int]:
    """Columns that span the others, unless a 61-bit prime happens to divide a minor."""
    from flint import fmpz_mat, nmod_mat

    reduced, rank = nmod_mat(fmpz_mat(rows), _PRIME).rref()
    columns, j = [], 0
    for i in range(rank):
        while not reduced[i, j]:
            j += 1
        columns.append(j)
    return columns
