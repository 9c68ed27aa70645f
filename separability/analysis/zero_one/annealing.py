"""Planes with few errors, in floats. Nothing here is trusted: it only proposes.

Each function takes signed rows `a`, so that a plane v is right on a row where a @ v > 0.
"""

from collections.abc import Iterator

import numpy as np

from separability.arithmetic.numbers import Array
from separability.solver.floats.newton import descend
from separability.support.budget import SECOND, Budget

_NEGLIGIBLE = 1e-9  # of a step's size
_TRIMMED = 8  # one in so many of the errors is dropped before each new fit
_CHAINS = 16
_STEPS_PER_ERROR_AND_COLUMN = 4  # an easy problem gets a short walk
_WALK = 4 * SECOND  # and none gets more work than this
_WORK_OF_A_CROSSING = 60  # operations, most of them in the sort
_HOT, _COLD = 1.0, 0.15  # temperatures, in errors


def better_planes(a: Array, budget: Budget) -> Iterator[Array]:
    """Planes that improve by and large, and of which the last is the best.

    It first fits, drops the worst rows and fits again, and then anneals from that plane.
    """
    kept, v, is_clear = a, np.zeros(a.shape[1]), False
    while len(kept) and not is_clear:
        v, is_clear = descend(kept, v, budget)
        yield v
        margins = kept @ v
        kept = kept[np.argsort(margins)[1 + np.sum(margins <= 0) // _TRIMMED :]]
    yield from _annealed(a, v, budget)


def _annealed(a: Array, start: Array, budget: Budget) -> Iterator[Array]:
    """Ever better planes, by simulated annealing on the vertices of the rows' arrangement.

    At a vertex, as many rows as there are columns just hold. A step lets one of them go, and moves
    along that edge to where another row just holds, favouring the places with fewest errors. Each
    row must hold by a random amount, so that no two cross an edge at the same place.
    """
    rng, (count, size), chains = np.random.default_rng(0), a.shape, np.arange(_CHAINS)
    fewest, needed = np.count_nonzero(a @ start <= 0), 1 + rng.random(count)
    work = _CHAINS * (_WORK_OF_A_CROSSING * count + 2 * size * (count + size))
    steps = min(_STEPS_PER_ERROR_AND_COLUMN * size * (fewest + size), _WALK // work)
    v = np.tile(start * 2 / (a @ start).min(initial=1, where=a @ start > 0), (_CHAINS, 1))
    edges = np.tile(np.eye(size), (_CHAINS, 1, 1))  # edge k moves the k-th row that just holds
    for temperature in np.geomspace(_HOT, _COLD, steps):
        budget.check(work)
        leaving = rng.integers(size, size=_CHAINS)
        edge = edges[chains, leaving]
        edge /= np.linalg.norm(edge, axis=1, keepdims=True)
        slopes = edge @ a.T
        slopes[abs(slopes) < _NEGLIGIBLE] = 0
        distance, entering = _next_vertex(v @ a.T - needed, slopes, temperature, rng)
        v += distance[:, None] * edge
        edge /= slopes[chains, entering, None]
        edges -= (edges @ a[entering, :, None]) * edge[:, None]
        edges[chains, leaving] = edge
        errors = np.count_nonzero(~(v @ a.T > 0.5), axis=1)
        if errors.min() < fewest:
            fewest = errors.min()
            yield v[errors.argmin()].copy()


@np.errstate(all="ignore")
def _next_vertex(
    slacks: Array, slopes: Array, temperature: float, rng: np.random.Generator
) -> tuple[Array, Array]:
    """For each chain, the distance to a crossing that is drawn by its errors, and its row."""
    chains, crossings = np.arange(len(slopes)), np.where(slopes == 0, np.inf, -slacks / slopes)
    order = crossings.argsort(axis=1)
    changes = np.sign(np.take_along_axis(slopes, order, axis=1)).astype(np.float32)
    right = changes.cumsum(axis=1) + (changes < 0)
    # The largest after Gumbel noise is a draw from the Boltzmann distribution.
    right -= np.float32(temperature) * np.log(rng.standard_exponential(right.shape, np.float32))
    entering = order[chains, np.where(changes == 0, -np.inf, right).argmax(axis=1)]
    return crossings[chains, entering], entering
