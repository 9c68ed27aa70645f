"""Exact linear algebra on rows of integers, by FLINT."""

from math import gcd
from typing import Any

from separability.model.budget import Budget

_PRIME = 2**61 - 1
_LONG = 3 * 10**8  # rows cubed times bits: about a second


def null_space(equations: list[list[int]], budget: Budget) -> list[list[int]]:
    """A basis of the integer vectors that every equation sends to zero."""
    size = min(len(equations), len(equations[0]))
    bits = max(abs(row[-1]) + abs(row[0]) for row in equations).bit_length()
    return budget.call(_null_space, equations, long=size**3 * (bits + 4) > _LONG)


def _null_space(equations: list[list[int]]) -> list[list[int]]:
    from flint import fmpz_mat

    basis, count = fmpz_mat(equations).nullspace()
    columns = range(basis.nrows())
    return [primitive([basis[i, k] for i in columns]) for k in range(count)]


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
        while reduced[i, j] == 0:
            j += 1
        columns.append(j)
    return columns
