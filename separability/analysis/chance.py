"""How often random labels would be separable (Cover, 1965)."""

from fractions import Fraction
from typing import Any

from separability.readers.given import as_problem
from separability.support import limits
from separability.support.validation import whole_number


def chance(problem: Any, dimension: int | None = None) -> Fraction:
    """The share of all labellings that a plane separates, for points in general position.

    Give a problem, or the numbers of rows and inputs. For other points it is an upper bound.

    >>> chance("xor"), chance(202, 100)
    (Fraction(7, 8), Fraction(1, 2))
    """
    if dimension is None:
        problem = as_problem(problem)
        problem, dimension = len(problem), problem.dimension
    rows, d = whole_number(problem, "the number of rows"), whole_number(dimension, "the dimension")
    if d >= rows - 1:
        return Fraction(1)
    limits.check_cells(rows, min(d, rows - d) // 64 + 1, "Cover's sum")
    total, ways = 0, 1
    for k in range(d + 1):
        total, ways = total + ways, ways * (rows - 1 - k) // (k + 1)
    return Fraction(total, 2 ** (rows - 1))
