"""Exact linear algebra on rows of integers, by FLINT."""

from collections.abc import Sequence
from math import gcd
from typing import Any

lazy from flint import fmpz_mat, nmod_mat

from separability.arithmetic.numbers import Array
from separability.arithmetic.rows import Plane
from separability.support import limits
from separability.support.budget import Budget

_PRIME = 2**61 - 1  # fits a machine word, and is unlikely to divide a minor


def null_space(equations: Sequence[list[int]], budget: Budget) -> list[list[int]]:
    """A basis of the integer vectors that every equation sends to zero."""
    # FLINT holds the basis as a square matrix, and ends the process if that does not fit.
    limits.check_cells(width := len(equations[0]), width, "an exact null space")
    return budget.call(_null_space, equations, work=_elimination_work(equations) + 100 * width**2)


def planes_through(rows: Sequence[list[int]], budget: Budget) -> list[Plane]:
    """A basis of the hyperplanes that contain all these homogeneous rows.

    A rank modulo a prime is never too high, so full rank there proves quickly that there is none.
    """
    full_rank = len(independent_columns(rows)) == len(rows[0])
    return [] if full_rank else null_space(rows, budget)


def _null_space(equations: Sequence[list[int]]) -> list[list[int]]:
    basis, count = fmpz_mat(list(equations)).nullspace()
    columns = range(basis.nrows())
    return [primitive([basis[i, k] for i in columns]) for k in range(count)]


def solve_square(matrix: list[list[int]], right: list[int], budget: Budget) -> list[int]:
    """Solve a square linear system exactly, giving the numerators and then their denominator.

    A singular matrix raises `ZeroDivisionError`.
    """
    return budget.call(_solve_square, matrix, right, work=_elimination_work(matrix))


def _solve_square(matrix: list[list[int]], right: list[int]) -> list[int]:
    solution: Any = fmpz_mat(matrix).solve(fmpz_mat(len(right), 1, right))
    numerators, denominator = solution.numer_denom()
    return [*map(int, numerators.entries()), int(denominator)]


def product(left: Sequence[list[int]], right: list[list[int]], budget: Budget) -> list[list[int]]:
    """The exact matrix product."""
    return budget.call(_product, left, right, work=10 * len(left) * len(right) * len(right[0]))


def _product(left: Sequence[list[int]], right: list[list[int]]) -> list[list[int]]:
    return [list(map(int, row)) for row in (fmpz_mat(list(left)) * fmpz_mat(right)).tolist()]


def _elimination_work(rows: Sequence[list[int]]) -> int:
    """Estimate the operations of exact elimination: as measured, 3 * size^3 * bits."""
    size = min(len(rows), len(rows[0]))
    return 3 * size**3 * (max(map(abs, rows[size // 2]), default=0).bit_length() + 4)


def primitive(vector: list[Any]) -> list[int]:
    """The integer vector divided by the greatest common divisor of its entries."""
    integers = list(map(int, vector))
    common = gcd(*integers) or 1
    return [value // common for value in integers]


def independent_columns(rows: Sequence[list[int]]) -> list[int]:
    """The indices of a column basis, unless a 61-bit prime happens to divide a minor."""
    reduced, rank = nmod_mat(fmpz_mat(list(rows)), _PRIME).rref()
    columns, j = [], 0
    for i in range(rank):
        while not reduced[i, j]:
            j += 1
        columns.append(j)
    return columns


def spanning_columns(rows: Array) -> list[int]:
    """The first columns of these integer rows that span all the others, for certain."""
    matrix = fmpz_mat(rows.tolist())
    echelon, _, rank = (matrix.transpose() * matrix).rref()
    return [next(j for j in range(rows.shape[1]) if echelon[i, j]) for i in range(rank)]
