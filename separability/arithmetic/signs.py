"""On which side of a plane each row lies, exactly.

A float sum is trusted only when it is farther from zero than its rounding error can reach.
The other rows are worked out in integers. docs/proofs.md derives the bound.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from separability.arithmetic.float32 import quickly_widened
from separability.arithmetic.matrix import Matrix, are_normal_or_zero
from separability.arithmetic.numbers import Array
from separability.arithmetic.rows import Plane
from separability.arithmetic.sparse_matrix import SparseMatrix

_SPARSE_ROWS = 64  # made dense at a time; so few use few of the columns


class RoundingBound(NamedTuple):
    """The coefficients of a bound on the rounding error of a float dot product.

    Where no |p_j| is above 1, x . p is off by less than relative * sum(|x_j| |p_j|) + underflow *
    sum(|x_j|) + absolute.
    """

    relative: float
    underflow: float
    absolute: float


@lru_cache(maxsize=64)
def rounding_bound(stored: np.dtype[Any], working: type, terms: int) -> RoundingBound:
    """The bound for x held as `stored`, and so many `terms` summed in the `working` precision."""
    held, used = np.finfo(stored if stored.kind == "f" else np.float64), np.finfo(working)
    # Far above any number that can be flushed to zero, so that the bound itself never is.
    underflow = float(used.smallest_normal) / float(used.eps) ** 2
    relative = float(held.eps) + (terms + 4) * float(used.eps)
    return RoundingBound(relative, underflow, terms * (2 * float(held.smallest_normal) + underflow))


def sides(matrix: Matrix, plane: Plane) -> Array:
    """The exact sign of plane . (x, 1) for each row x."""
    signs, floats = np.empty(len(matrix), np.int8), scaled(plane)
    for span, block in matrix.blocks():
        scores, sure = float_scores(block, floats)
        signs[span] = np.where(scores > 0, 1, -1)
        if not sure.all():
            doubtful = span.start + np.flatnonzero(~sure)
            signs[doubtful] = _exact_sides(matrix.take(doubtful), plane)
    return signs


def scaled(plane: list[int]) -> Array:
    """The integer plane divided by its largest magnitude, as correctly rounded floats."""
    if (top := max(max(plane), -min(plane)) or 1) <= 2**53:  # so each is a float already
        return np.asarray(np.array(plane, float) / top)
    return np.array([value / top for value in plane])


def float_scores(block: Array, plane: Array) -> tuple[Array, Array]:
    """Each row's score on a `scaled` plane, and whether its sign is certain."""
    scores, errors = scores_and_errors(block, plane)
    size = abs(scores)
    return scores, (size > errors) & (size < np.inf)


def scores_and_errors(block: Array, plane: Array) -> tuple[Array, Array]:
    """Each row's score on a `scaled` plane, and a bound on its error if both are finite."""
    bound = rounding_bound(block.dtype, np.float64, len(plane))
    with np.errstate(all="ignore"):
        x, error_per_unit = block.astype(float, copy=False), abs(plane) * bound.relative
        error_per_unit += bound.underflow
        errors = abs(x) @ error_per_unit[:-1] + (error_per_unit[-1] + bound.absolute)
        return x @ plane[:-1] + plane[-1], errors


def in_double_precision(matrix: Matrix) -> Matrix:
    """The same numbers with a smaller rounding error, or this very matrix if it has the least.

    Subnormal floats stay narrow, since a processor that flushes to zero would widen them to 0.
    """
    x = matrix.values
    is_narrow = x.dtype.kind == "f" and x.itemsize < 8 and not matrix.source
    return Matrix(quickly_widened(x)) if is_narrow and are_normal_or_zero(x) else matrix


def _exact_sides(matrix: Matrix, plane: Plane) -> Array:
    """`sides` for rows in doubt. Sparse rows go in batches, which use few columns."""
    if not isinstance(matrix, SparseMatrix):
        return _in_integers(matrix, plane, np.flatnonzero([weight != 0 for weight in plane[:-1]]))
    weighted = np.flatnonzero(np.array(plane[:-1], object) != 0)
    matrix, plane = matrix.select(weighted), [*(plane[j] for j in weighted), plane[-1]]
    signs = np.full(len(matrix), (plane[-1] > 0) - (plane[-1] < 0))
    rows = np.flatnonzero(np.diff(matrix.entries.indptr))
    for start in range(0, len(rows), _SPARSE_ROWS):
        part = matrix.take(some := rows[start : start + _SPARSE_ROWS])
        signs[some] = _in_integers(part, plane, part.used_columns())
    return signs


def _in_integers(matrix: Matrix, plane: Plane, used: Array) -> Array:
    """The sign of each row's score in integers, where only the `used` columns contribute.

    Narrow floats are first tried in double precision, which settles all but near ties.
    """
    matrix, weights = matrix.select(used), [plane[j] for j in used]
    if (finer := in_double_precision(matrix)) is not matrix:
        return sides(finer, [*weights, plane[-1]])
    integers, denominator = matrix.integers()
    offset = plane[-1] * denominator
    largest_sum = largest(integers) * sum(map(abs, weights), 1) + abs(offset)
    kind = np.int64 if largest_sum < 2**63 else object
    return np.asarray(np.sign(integers.astype(kind) @ np.array(weights, kind) + offset))


def largest(integers: Array) -> int:
    """The greatest absolute value, and at least 1. numpy's own `abs` may overflow."""
    return max(int(integers.max(initial=1)), -int(integers.min(initial=0)))
