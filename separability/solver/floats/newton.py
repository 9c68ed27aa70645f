"""Some v with a @ v > 0, in floats, by Newton's method on the sum of max(0, 1 - a @ v) squared.

It starts from the last answer and works in matrix products, so it is far faster than least
distance on all but a few rows. This is the finite Newton method of Mangasarian (2002), with the
exact line search of Keerthi and DeCoste (2005).
"""

from typing import Any

import numpy as np
lazy from scipy.sparse import csr_array, hstack

from separability.arithmetic.numbers import Array
from separability.support.budget import Budget

_STEPS = 100  # Newton steps at most; a search that needs more is left to other techniques
_SEARCH_STEPS = 40  # in one line search, at most
_GRADIENT_STEPS = 8  # for each of Newton's, on sparse rows
_DAMPING = 1e-10  # of the largest diagonal entry; it keeps dependent columns solvable
_BARELY = 0.01  # a margin that will do once the search has stalled
_SETTLED = 0.05  # a line search ends when its length changes by less than this share
_ENOUGH = 0.25  # every row's margin must reach this
_BLAS_GAIN = 20  # multiplications that a matrix product makes in the time of one operation
_STALLED = 1e-4  # a step that promises less than this share of the loss ends the search


def descend(a: Array, v: Array, budget: Budget) -> tuple[Array, bool]:
    """Minimise the squared hinge loss from v. Gives the new v, and whether it separates."""
    short = 1 - a.dot(v)
    for _ in range(_STEPS):
        active = (short > 0).nonzero()[0]
        errors = short.take(active)
        if not len(active) or errors.max() < 1 - _ENOUGH:
            return v, True
        budget.check(a.size + len(active) * a.shape[1] * min(a.shape) // _BLAS_GAIN)
        step = least_squares(a.take(active, axis=0), errors)
        gain = a.dot(step)
        if not gain.take(active).dot(errors) > _STALLED * errors.dot(errors):
            break
        length = line_search(short, gain)
        v, short = v + length * step, short - length * gain
    return v, bool(short.max() < 1 - _BARELY)


@np.errstate(all="ignore")
def descend_sparse(entries: Any, fires: Array, budget: Budget) -> tuple[Array, Array]:
    """Minimise the squared hinge loss on signed sparse rows. Gives the weights and margins.

    Each Newton step is by conjugate gradients, so no Gram matrix is formed.
    """
    a: Any = hstack([entries, csr_array(np.where(fires, 1.0, -1.0)[:, None])], format="csr")
    lengths = np.sqrt(np.bincount(a.indices, a.data**2, a.shape[1]))
    lengths[~(lengths > 0)] = 1
    a.data /= lengths[a.indices]
    v, short = np.zeros(a.shape[1]), np.ones(len(fires))
    for _ in range(_STEPS):
        active = (short > 0).nonzero()[0]
        if not len(active) or short.max() < 1 - _ENOUGH:
            break
        budget.check(4 * _GRADIENT_STEPS * a.nnz)
        gain = a @ (step := _conjugate_gradients(a[active], errors := short[active]))
        if not gain[active].dot(errors) > _STALLED * errors.dot(errors):
            break
        length = line_search(short, gain)
        v, short = v + length * step, short - length * gain
    return (v / lengths)[:-1], np.nan_to_num(1 - short)


def _conjugate_gradients(a: Any, b: Array) -> Array:
    """A few steps toward the least squares solution (Hestenes and Stiefel, 1952)."""
    transposed, x, residual = a.T, np.zeros(a.shape[1]), b.copy()
    direction = slope = transposed @ residual
    steepness = slope.dot(slope)
    for _ in range(_GRADIENT_STEPS):
        image = a @ direction
        if not (curvature := image.dot(image)) > 0:
            break
        x += steepness / curvature * direction
        residual -= steepness / curvature * image
        slope, before = transposed @ residual, steepness
        steepness = slope.dot(slope)
        direction = slope + steepness / before * direction
    return x


def least_squares(a: Array, b: Array) -> Array:
    """The x that minimises |a @ x - b|, by the normal equations with a tiny ridge."""
    wide = len(a) < a.shape[1]
    gram = a.dot(a.T) if wide else a.T.dot(a)
    diagonal = gram.ravel()[:: len(gram) + 1]
    diagonal += _DAMPING * diagonal.max()
    step: Array = np.linalg.solve(gram, b).dot(a) if wide else np.linalg.solve(gram, b.dot(a))
    return step


def line_search(short: Array, gain: Array) -> float:
    """The step length that minimises the piecewise quadratic loss, by bracketed Newton steps."""
    low, high, length = 0.0, np.inf, 1.0
    for _ in range(_SEARCH_STEPS):
        slopes = gain * (short > length * gain)
        if not (curvature := slopes.dot(gain)):
            break
        best = float(slopes.dot(short) / curvature)
        if abs(best - length) < _SETTLED * length:
            return min(best, length)
        low, high = (length, high) if best > length else (low, length)
        length = best if low < best < high else (low + high) / 2
    return length
