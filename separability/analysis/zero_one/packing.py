"""Infeasible subsets of the rows with weights, such that no row carries more than 1 in all.

Every neuron errs on some row of each subset, so the total weight is a lower bound on its errors.
This packing is the dual of the covering relaxation of Parker and Ryan (1996). All of it is in
floats on signed rows, and only proposes.
"""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np
lazy from scipy.optimize import nnls

from separability.arithmetic.numbers import Array
from separability.solver.floats.highs import LinearProgram
from separability.solver.sampling import lowest
from separability.support.budget import Budget

type Packing = list[tuple[Array, float]]

_ZERO = 1e-9  # a multiplier, a weight or a residual below this is rounding error
_POOL = 12  # rows for each column, among which an error's subset is sought first
_PATIENCE = 60  # rounds of column generation, within which the total must grow by _PROGRESS
_PROGRESS = 0.1
_JITTER = 0.005  # of a row's price, so that equal prices give different subsets
_REWEIGHTINGS = 3  # with none, the bounds on real data are about a sixth lower
_SUBSETS_PER_ROUND = 8
_CROWDING = 0.5  # of a subset's spare price is put on its rows, so that the next one differs


def disjoint_subsets(a: Array, errors: Array, budget: Budget) -> Iterator[Array]:
    """For each error in turn, a subset with rows that are right and that no other has used."""
    free = np.ones(len(a), bool)
    free[errors] = False
    for row in errors:
        budget.check(a.size)
        opposite = np.where(free, a @ a[row], np.inf)
        for count in (_POOL * a.shape[1], len(a)):
            if not len(pool := lowest(opposite, count)):
                return
            budget.check(4 * len(pool) * a.shape[1] ** 2)
            with suppress(RuntimeError):  # too many iterations
                multipliers, residual = nnls(a[pool].T, -a[row])
                if residual < _ZERO:
                    free[used := pool[multipliers > 0]] = False
                    yield np.append(used, row)
                    break


def better_packings(a: Array, subsets: list[Array], budget: Budget) -> Iterator[Packing]:
    """Packings whose totals round up ever higher, by column generation from these subsets.

    The packing's dual puts a price on each row, and any subset that costs less than 1 improves it.
    """
    rng, subsets, prices = np.random.default_rng(0), list(subsets), np.zeros(len(a))
    packing = LinearProgram(np.zeros((len(a), 0)), 0, (0, 0), (-np.inf, 1))
    sums = np.append(np.zeros(a.shape[1]), 1)
    pricing = LinearProgram(np.vstack([a.T, np.ones(len(a))]), 0, (0, np.inf), (sums, sums))
    added, bound, totals = 0, len(subsets), [0.0]
    while len(totals) <= _PATIENCE or totals[-1] > totals[-_PATIENCE] + _PROGRESS:
        for subset in subsets[added:]:
            packing.add_column(-1, subset)
        totals.append(totals[-1])
        if (added := len(subsets)) and (weights := packing.solve(budget)) is not None:
            prices, totals[-1] = np.maximum(-packing.duals, 0), weights.sum()
            if totals[-1] > bound + _PROGRESS / 100:
                bound = int(np.ceil(totals[-1] - _PROGRESS / 100))
                yield [(subsets[k], weights[k]) for k in np.flatnonzero(weights > _ZERO)]
        crowded = prices.copy()
        for _ in range(_SUBSETS_PER_ROUND):
            subset = _cheap_subset(pricing, crowded + _JITTER * rng.random(len(a)), budget)
            if len(subset) and prices[subset].sum() < 1 - _ZERO:
                subsets.append(subset)
            crowded[subset] += _CROWDING / max(1, len(subset))


def _cheap_subset(pricing: LinearProgram, prices: Array, budget: Budget) -> Array:
    """An infeasible subset of low total price: the rows of a vertex of the Farkas certificates.

    A program charges by the multiplier, but a row costs the same however small that is. So the
    rows with small multipliers are made dearer, and it is solved again.
    """
    cost, subset = prices, np.arange(0)
    for _ in range(1 + _REWEIGHTINGS):
        pricing.set_cost(cost)
        if (multipliers := pricing.solve(budget)) is None:
            break
        subset = np.flatnonzero(multipliers > _ZERO)
        cost = prices / (multipliers + 1 / len(subset))
    return subset
