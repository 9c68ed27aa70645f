"""A plane or a proof's rows, in floats, from a few rows at a time.

Solve for a small set of rows, score all the others with one product, swap the worst ones in, and
repeat. Nothing here is trusted: it only proposes.
"""

from dataclasses import dataclass

import numpy as np

from separability.model.budget import Budget
from separability.model.matrix import Matrix
from separability.model.numbers import Array
from separability.solver.least_distance import least_distance
from separability.solver.newton import descend

_ROUNDS = 200
_CLEAR = 0.25  # of the working set's margin; a plane that clears every row by this much will do
_MANY_COLUMNS = 24
_POOL = 4000


@dataclass(frozen=True, slots=True)
class Guess:
    """With `weights`, a plane and every row's margin. `rows` bind the plane, or seem to clash."""

    rows: Array
    weights: Array | None = None
    margins: Array | None = None


def spread(rows: Array, count: int) -> Array:
    """At most `count` of the rows, evenly spaced."""
    return rows if len(rows) <= count else rows[np.arange(count) * len(rows) // count]


def sample(fires: Array, count: int) -> Array:
    """About `count` rows, from both classes alike."""
    if len(fires) <= count:
        return np.arange(len(fires))
    return np.concatenate([spread(side.nonzero()[0], count // 2) for side in (fires, ~fires)])


def lowest(values: Array, count: int, below: float = np.inf) -> Array:
    """The places of the `count` lowest values, of those below a bound."""
    places = (values < below).nonzero()[0]
    return places if len(places) <= count else places[values[places].argpartition(count)[:count]]


def scores(x: Array, weights: Array) -> Array:
    if x.dtype == np.float64:
        return np.asarray(x @ weights)
    return np.concatenate([x[span].astype(float) @ weights for span in Matrix(x).spans()])


@np.errstate(all="ignore")
def search(x: Array, fires: Array, budget: Budget, widest: bool = False) -> Guess:
    """Any plane will do, unless the `widest` margin is asked for."""
    size = 6 * (x.shape[1] + 2)
    work = sample(fires, size)
    centre, scale = _frame(x, work)
    # Margins need one scale for all columns, and a large constant, which makes the bias cheap.
    scale, constant, enough = (scale.max(), 1e3, 1 - 1e-9) if widest else (scale, 1.0, _CLEAR)
    sign = fires * 2.0 - 1.0
    start = np.zeros(x.shape[1] + 1) if x.shape[1] >= _MANY_COLUMNS and not widest else None
    pool = None  # the rows nearest the plane, which are tried before all the rows are

    for _ in range(_ROUNDS):
        a = np.full((len(work), len(centre) + 1), constant)
        a[:, :-1] = (x[work] - centre) / scale
        a *= sign[work, None]
        if not np.isfinite(a.sum()):
            break
        if start is not None:
            v, cleared = descend(a, start, budget)
            start = v if cleared else None
        if start is None:
            shortest, shares = least_distance(a, budget)
            if shortest is None:
                return Guess(work[shares > 1e-14])
            v = shortest
        held = a @ v
        if not held.min() > 0:
            break
        weights = v[:-1] / scale
        bias, clear = v[-1] * constant - centre @ weights, enough * held.min()

        fresh = work[:0]
        if pool is not None:
            margins = (pool[1] @ weights + bias) * pool[2]
            if margins.min() < clear:
                fresh = pool[0][lowest(margins, size // 2, held.min() * (1 - 1e-10))]
        if not len(fresh):
            margins = scores(x, weights)
            margins += bias
            margins *= sign
            if margins.min() >= clear:
                return Guess(
                    work[shares > 0 if start is None else lowest(held, len(v))], weights, margins
                )
            fresh = lowest(margins, size // 2, held.min() * (1 - 1e-10))
            if len(x) > 4 * (keep := max(_POOL, 4 * size)):
                near = lowest(margins, keep, np.partition(margins[::64], keep // 64)[keep // 64])
                pool = near, x[near].astype(float, copy=False), sign[near]
        grown = np.union1d(work[(held < 1.001) | (held <= _cut(held, size // 2))], fresh)
        if len(np.setdiff1d(fresh, work)) == 0:
            break
        work = grown
    return Guess(work)


def _cut(values: Array, count: int) -> float:
    return np.inf if len(values) <= count else float(np.partition(values, count)[count])


def _frame(x: Array, rows: Array) -> tuple[Array, Array]:
    """A centre and a scale for each column."""
    block = x[rows].astype(float, copy=False)
    centre = block.sum(axis=0) / len(block)
    scale = abs(block - centre).max(axis=0)
    flat = (block == block[0]).all(axis=0)
    if flat.any():
        centre[flat], scale[flat] = block[0, flat], 0.0
        for span in Matrix(x).spans() if len(rows) < len(x) else ():
            scale[flat] = np.maximum(scale[flat], abs(x[span, flat] - centre[flat]).max(axis=0))
        scale[scale == 0] = 1.0
    return centre, scale
