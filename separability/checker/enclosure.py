"""Proves in floats that a Farkas certificate's multipliers exist. docs/proofs.md has the bound.

This is the verified solve of Rump, Verification methods (Acta Numerica, 2010), section 10.
"""

from collections.abc import Sequence

import numpy as np

from separability.arithmetic.arrays import widened
from separability.arithmetic.matrix import are_normal_or_zero
from separability.arithmetic.numbers import Array
from separability.arithmetic.signs import rounding_bound
from separability.checker.claims import are_integers
from separability.model.problems.points import Points

_SLACK = 1.001  # covers the rounding of the bound itself


def rows_cancel(points: Points, rows: Sequence[int], fixed: Sequence[int]) -> bool:
    """Whether, beside the `fixed` multipliers, positive ones for the other rows make all cancel.

    If so, those rows also span every column that they use. False says only that floats cannot tell.
    """
    if len(rows) != len(fixed) or not are_integers(*rows, *fixed):
        return False
    if not all(
        0 <= row < len(points) and 0 <= n < 2**53 for row, n in zip(rows, fixed, strict=True)
    ):
        return False
    chosen = points.matrix.take(np.array(rows, np.intp))
    x, signs = (
        chosen.select(chosen.used_columns()).values,
        np.where(points.fires[list(rows)], 1, -1),
    )
    known = np.array(fixed, float)
    if np.count_nonzero(known == 0) != x.shape[1] + 1 or not known.any():
        return False
    # A narrow float is nearer to what it stands for once it is widened, but that takes time.
    # A subnormal one stays narrow, since a processor that flushes to zero would widen it to 0.
    is_narrow = (
        x.dtype.kind == "f" and x.itemsize < 8 and not chosen.source and are_normal_or_zero(x)
    )
    return _are_positive(x, signs, known) or (is_narrow and _are_positive(widened(x), signs, known))


@np.errstate(all="ignore")
def _are_positive(x: Array, signs: Array, known: Array) -> bool:
    """Whether the unknown multipliers, which are 0 in `known`, are provably positive.

    It encloses the solution of their square system by an approximate inverse. An overflow gives an
    infinity or a NaN, with which no comparison below holds.
    """
    equations = np.vstack([x.T.astype(float), np.ones(len(x))]) * signs
    unknown, bound = known == 0, rounding_bound(x.dtype, np.float64, len(x))
    square = equations[:, unknown]
    try:
        inverse = np.linalg.inv(square)
    except np.linalg.LinAlgError:
        return False
    guess = known.copy()
    guess[unknown] = inverse @ -(equations @ known)
    entry_error = bound.relative * abs(equations) + bound.absolute  # of each entry, as it is used
    floor = len(x) * bound.absolute
    residual = abs(equations @ guess) + entry_error @ abs(guess) + floor
    correction = abs(inverse) @ residual + floor
    defect = abs(np.eye(len(square)) - inverse @ square).sum(axis=1)
    defect += abs(inverse) @ (entry_error[:, unknown].sum(axis=1)) + floor
    error = _SLACK * (correction + 2 * defect * correction.max())
    return bool((_SLACK * defect <= 0.5).all() and (guess[unknown] > error).all())
