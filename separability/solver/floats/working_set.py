"""A plane or a proof's rows, in floats, from a few rows at a time.

Solve for a pool of rows, score all the others with one product, add the worst, and repeat.
This is row generation, as in Clarkson (1995). Nothing here is trusted: it only proposes.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np
lazy import scipy.optimize

from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array
from separability.solver.floats.newton import descend
from separability.solver.sampling import lowest, sample, spread
from separability.support.budget import Budget

_ROUNDS = 200  # of adding violated rows, before least distance gives up
_FEW_ROWS = 64  # up to here least distance alone is quicker than Newton's method
_POOL, _POOL_PER_COLUMN = 1000, 6  # rows; several times the d + 2 that can bind a plane
_CHEAP_BIAS = 1e3  # as the constant input, it makes the bias count little toward the length
_CLEAR = 0.25  # of the pool's margin; a plane that clears every row by this much will do
_TIGHT = 1 - 1e-9  # the same, for the widest margin


@dataclass(frozen=True, slots=True)
class Guess:
    """What the float search found: a separating plane, or rows that seem infeasible.

    With `weights`, a plane and every row's margin. `rows` bind the plane, or seem to clash.
    """

    rows: Array
    weights: Array | None = None
    margins: Array | None = None


def scores(x: Array, weights: Array) -> Array:
    """x @ weights in float64, converting other types a block at a time."""
    if x.dtype == np.float64 or not len(x):
        return np.asarray(x @ weights)
    return np.concatenate([x[span].astype(float) @ weights for span in Matrix(x).spans()])


@np.errstate(all="ignore")
def search(x: Array, fires: Array, budget: Budget, widest: bool = False) -> Guess:
    """Look for a separating plane by row generation: any, or the one of `widest` margin."""
    size = _POOL + _POOL_PER_COLUMN * x.shape[1]
    pool = np.arange(len(x)) if len(x) <= 2 * size else sample(fires, size)
    centre, scale = _centre_and_scale(x, pool)
    # Margins need one scale for all columns.
    scale, constant = (scale.max(), _CHEAP_BIAS) if widest else (scale, 1.0)
    sign = fires * 2.0 - 1.0

    def signed(rows: Array) -> Array:
        block = np.full((len(rows), len(centre) + 1), constant)
        block[:, :-1] = (x[rows] - centre) / scale
        block *= sign[rows, None]
        return block

    # `a` holds the pool's signed rows, so a plane `v` is right on them when a @ v > 0.
    a, v, binding = signed(pool), np.zeros(len(centre) + 1), np.arange(0)
    while np.isfinite(a.sum()):
        found, binding = solve_pool(a, v, budget, binding if widest else None)
        if found is None:
            break
        v, weights, held = found, found[:-1] / scale, a @ found
        if len(pool) == len(x) and held.size <= 2 * size:
            return Guess(pool[binding], weights, held)
        margins = scores(x, weights)
        margins += v[-1] * constant - centre @ weights
        margins *= sign
        margins[pool] = np.inf
        if not margins.min() < (_TIGHT if widest else _CLEAR) * held.min():
            margins[pool] = held
            return Guess(pool[binding], weights, margins)
        fresh = lowest(margins, size)
        pool, a = np.concatenate((pool, fresh)), np.concatenate((a, signed(fresh)))
    return Guess(pool[binding])


def solve_pool(
    a: Array, v: Array, budget: Budget, widest_from: Array | None = None
) -> tuple[Array | None, Array]:
    """Find v with a @ v > 0 and its active rows; or None, and rows that seem infeasible.

    Newton's method is tried first. Least distance is slower, but it finds the widest margin,
    copes with tiny ones, and names the rows of a proof. The widest is sought if rows to start
    from are given in `widest_from`.
    """
    width = a.shape[1]
    if len(a) <= _FEW_ROWS:
        shortest, shares = least_distance(a, budget)
        return shortest, (shares > TOUCHING).nonzero()[0]
    if widest_from is None:
        v, cleared = descend(a, v, budget)
        if cleared:
            return v, lowest(a @ v, width)
    margins, batch = a @ v, 2 * width + 8  # twice as many rows as can bind, and a few for luck
    work = np.union1d(spread((margins < 1).nonzero()[0], batch), lowest(margins, width // 2))
    work = work if widest_from is None else np.union1d(work, widest_from)
    for _ in range(_ROUNDS):
        shortest, shares = least_distance(a[work], budget)
        if shortest is None:
            return None, work[shares > TOUCHING]
        margins = a @ shortest
        if not (held := margins[work].min()) > 0:
            break
        margins[work] = np.inf
        if not margins.min() < (_CLEAR if widest_from is None else _TIGHT) * held:
            return shortest, work[shares > 0]
        work = np.concatenate((work[shares > 0], lowest(margins, batch)))
    return None, work


def _centre_and_scale(x: Array, rows: Array) -> tuple[Array, Array]:
    """A centre and a scale to standardise each column: its mean and mean absolute deviation."""
    block = x[rows].astype(float, copy=False)
    shifted = block - block[0]
    offset = np.ones(len(rows)) @ shifted / len(rows)
    shifted -= offset
    scale = np.ones(len(rows)) @ abs(shifted) / len(rows)
    centre = block[0] + offset
    if (flat := scale == 0).any():
        for span in Matrix(x).spans() if len(rows) < len(x) else ():
            scale[flat] = np.maximum(scale[flat], abs(x[span, flat] - centre[flat]).max(axis=0))
        scale[scale == 0] = 1.0
    return centre, scale


TOUCHING = 1e-14  # a gap or a share below this is rounding error
_PIVOTS_PER_ROW = 30  # scipy's 3 is too few where the classes nearly touch, as in high degrees
_NEAR = 1e-5  # below this, the gap squared has lost most of its digits


def least_distance(a: Array, budget: Budget) -> tuple[Array | None, Array]:
    """The shortest v with a @ v >= 1, or None if there seems to be none; and the dual weights.

    This is least distance programming by non-negative least squares (Lawson and Hanson, 1974).
    """
    rows, width = a.shape
    system, target = np.ones((width + 1, rows)), np.zeros(width + 1)
    system[:-1], target[-1] = a.T, 1.0
    nnls = partial(scipy.optimize.nnls, maxiter=_PIVOTS_PER_ROW * rows)
    try:
        shares, gap = budget.call(nnls, system, target, work=4 * a.size * min(a.shape))
    except RuntimeError:  # too many iterations
        return None, np.zeros(rows)
    if gap > _NEAR:
        return shares.dot(a) / gap**2, shares
    if gap < TOUCHING:
        return None, shares
    # The sum above would be all rounding error; the rows that bind determine v as well.
    binding = a[shares > 0]
    return np.linalg.lstsq(binding, np.ones(len(binding)), rcond=1e-16)[0], shares
