"""On which side of a plane each row lies, exactly.

A float sum is trusted only when it is farther from zero than its rounding error can reach.
The other rows are worked out in integers.
"""

from operator import mul

import numpy as np

from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array

_TINY = 2.0**-900  # far more than any underflow can lose


def sides(matrix: Matrix, plane: list[int]) -> Array:
    """The sign of plane . (x, 1) for each row x."""
    signs = np.empty(len(matrix), np.int8)
    floats = scaled(plane)
    for span in matrix.spans():
        scores, sure = float_scores(matrix.values[span], floats)
        signs[span] = np.sign(scores) if sure.all() else _settle(matrix, plane, span, scores, sure)
    return signs


def scaled(plane: list[int]) -> Array:
    """The plane in floats of size at most 1, each correctly rounded."""
    top = max(map(abs, plane)) or 1
    return np.array([value / top for value in plane])


def float_scores(block: Array, plane: Array) -> tuple[Array, Array]:
    """Each row's score in floats, and whether its sign is certain."""
    stored = np.finfo(block.dtype if block.dtype.kind == "f" else np.float64)
    # Storing x, rounding the plane and adding d + 1 products in any order, all taken twice over.
    relative = float(stored.eps) + (len(plane) + 4) * 2.0**-52
    absolute = len(plane) * max(float(stored.smallest_subnormal), _TINY)
    x, sizes = block.astype(np.float64, copy=False), abs(plane) * relative + _TINY
    with np.errstate(all="ignore"):
        scores = x @ plane[:-1] + plane[-1]
        reach = abs(x) @ sizes[:-1] + (sizes[-1] + absolute)
        size = abs(scores)
        return scores, (size > reach) & (size < np.inf)


def exact_score(plane: list[int], row: list[int]) -> int:
    return int(sum(map(mul, plane, row)))


def _settle(matrix: Matrix, plane: list[int], span: slice, scores: Array, sure: Array) -> Array:
    signs = np.where(scores > 0, 1, -1)
    used = np.flatnonzero([value != 0 for value in plane[:-1]])
    doubtful = matrix.take(np.flatnonzero(~sure) + span.start).select(used)
    integers, denominator = doubtful.integers()
    weights, offset = [plane[j] for j in used], plane[-1] * denominator
    top = max(int(integers.max(initial=1)), -int(integers.min(initial=0)))
    kind = np.int64 if top * sum(map(abs, weights), 1) + abs(offset) < 2**63 else object
    signs[~sure] = np.sign(integers.astype(kind) @ np.array(weights, kind) + offset)
    return signs
