"""Proves in floats that a Farkas certificate's multipliers exist. docs/proofs.md has the bound.

This is the verified solve of Rump, Verification methods (Acta Numerica, 2010), section 10.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np
lazy from scipy.sparse import csr_array, hstack

from separability.arithmetic.arrays import widened
from separability.arithmetic.matrix import are_normal_or_zero
from separability.arithmetic.numbers import Array
from separability.arithmetic.signs import rounding_bound
from separability.checker.claims import are_integers
from separability.model.problems.points import Points

_SLACK = 1.001  # covers the rounding of the bound itself
_EXACT_SUMS = 2**52  # integers whose sizes add up to less are added without rounding, in any order


def rows_cancel(
    points: Points,
    rows: Sequence[int],
    fixed: Sequence[int],
    tolerance: float = 0,
    intercept: bool = True,
) -> bool:
    """Whether, beside the `fixed` multipliers, positive ones for the other rows make all cancel.

    If so, those rows also span every column that they use. False says only that floats cannot tell.
    With a `tolerance`, it holds even if each entry is off by that share of its column's largest.
    With no `intercept`, the two classes' totals need not cancel.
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
    if np.count_nonzero(known == 0) != x.shape[1] + intercept or not known.any():
        return False
    # A narrow float is nearer to what it stands for once it is widened, but that takes time.
    # A subnormal one stays narrow, since a processor that flushes to zero would widen it to 0.
    is_narrow = (
        x.dtype.kind == "f" and x.itemsize < 8 and not chosen.source and are_normal_or_zero(x)
    )
    holds = partial(
        _are_positive, signs=signs, known=known, tolerance=tolerance, intercept=intercept
    )
    return holds(x) or (is_narrow and holds(widened(x)))


@np.errstate(all="ignore")
def _are_positive(x: Array, signs: Array, known: Array, tolerance: float, intercept: bool) -> bool:
    """Whether the unknown multipliers, which are 0 in `known`, are provably positive."""
    equations = np.vstack([x.T.astype(float), np.ones((int(intercept), len(x)))]) * signs
    bound = rounding_bound(x.dtype, np.float64, len(x))
    entry_error = bound.relative * abs(equations) + bound.absolute  # of each entry, as it is used
    if tolerance:
        entry_error += tolerance * abs(equations).max(axis=1, keepdims=True)
    solution, error = _solved(equations, entry_error, known, len(x) * bound.absolute)
    return bool((solution > error).all())


@np.errstate(all="ignore")
def mixture_cancels(
    points: Points, rows: Sequence[int], generators: Array, tolerance: float = 0
) -> bool:
    """Whether the first generator, plus some mixture of the others, is positive and cancels.

    Each generator has an integer for each row. A column of integers that every generator cancels
    needs nothing more, and the other columns must be as many as the unknown shares of the mixture.
    """
    matrix = points.matrix
    if not (0 < len(rows) == len(generators) and generators.dtype == np.float64):
        return False
    if not (are_integers(*rows) and 0 <= min(rows) <= max(rows) < len(points)):
        return False
    if matrix.source or not matrix.has_true_signs:
        return False
    if (generators != np.rint(generators)).any():
        return False
    x = matrix.take(places := np.array(rows, np.intp)).sparse_entries()
    x = hstack(
        [csr_array((widened(x.data), x.indices, x.indptr), x.shape), np.ones((len(rows), 1))]
    )
    x = csr_array(x.T, dtype=float)
    totals = x @ (generators * np.where(points.fires[places], 1, -1)[:, None])
    sizes = abs(x) @ abs(generators)
    is_whole = (x != x.rint()).sum(axis=1) == 0
    is_open = ~is_whole | totals.any(axis=1) | ~(sizes < _EXACT_SUMS).all(axis=1)
    if np.count_nonzero(is_open) != generators.shape[1] - 1:
        return False
    bound = rounding_bound(x.dtype, np.float64, sum(generators.shape))
    entry_slack = bound.absolute + tolerance * abs(x[is_open]).max(axis=1).toarray()
    entry_error = bound.relative * sizes[is_open] + np.outer(
        entry_slack, abs(generators).sum(axis=0)
    )
    known = (np.arange(generators.shape[1]) == 0).astype(float)
    shares, error = _solved(totals[is_open], entry_error, known, len(known) * bound.absolute)
    return bool((generators[:, 0] > _SLACK * abs(generators[:, 1:]) @ (abs(shares) + error)).all())


def _solved(
    equations: Array, entry_error: Array, known: Array, floor: float
) -> tuple[Array, Array]:
    """The unknowns, which are 0 in `known`, of a square system; and a bound on each one's error.

    It encloses the solution by an approximate inverse. Where that fails or overflows, the bound is
    an infinity or a NaN, with which no comparison of the callers' holds.
    """
    unknown, guess = known == 0, known.copy()
    square, failure = equations[:, unknown], np.full(len(equations), np.nan)
    try:
        inverse = np.linalg.inv(square)
    except np.linalg.LinAlgError:
        return failure, failure
    guess[unknown] = inverse @ -(equations @ known)
    residual = abs(equations @ guess) + entry_error @ abs(guess) + floor
    correction = abs(inverse) @ residual + floor
    defect = abs(np.eye(len(square)) - inverse @ square).sum(axis=1)
    defect += abs(inverse) @ (entry_error[:, unknown].sum(axis=1)) + floor
    error = _SLACK * (correction + 2 * defect * correction.max(initial=0))
    return guess[unknown], error if (_SLACK * defect <= 0.5).all() else failure
