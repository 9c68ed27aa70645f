"""Networks built directly, with no search for the smallest."""

from collections.abc import Iterator
from itertools import count, pairwise

import numpy as np

from separability.arithmetic.numbers import Array, ratio, short_between
from separability.model.neuron import Neuron
from separability.model.nonlinear.network import Network
from separability.model.problems.points import Points
from separability.solver.verdict import decide
from separability.support.budget import Budget

_TRIES = 24  # rows that may fail to join one unit


def stripes(points: Points, x: Array, denominator: int, most: int) -> Network | None:
    """Line the rows up along a direction, and put a unit wherever the output changes."""
    for direction in _directions(points.dimension):
        sums = x.astype(object) @ np.array(direction, dtype=object)
        line = sorted(set(zip(sums.tolist(), points.fires.tolist(), strict=True)))
        cuts = [(a, b) for (a, was), (b, now) in pairwise(line) if was != now]
        if all(a < b for a, b in cuts):
            break
    if len(cuts) > most:
        return None
    ends = ((ratio(a, denominator), ratio(b, denominator)) for a, b in cuts)
    hidden = tuple(Neuron(direction, short_between(*pair)) for pair in ends)
    sign = -1 if line[0][1] else 1
    return Network(hidden, Neuron([sign * (-1) ** k for k in range(len(hidden))], ratio(sign, 2)))


def _directions(d: int) -> Iterator[list[int]]:
    """All ones suits symmetric tables. A large enough base tells any distinct points apart."""
    for size in count():
        yield [2 ** (j * (2**size - 1)) for j in reversed(range(d))]


def peeling(points: Points, most: int, budget: Budget) -> Network | None:
    """Cut off rows of one class, again and again. Each unit outvotes all the later ones."""
    hidden: list[Neuron] = []
    votes: list[int] = []
    while points.fires.any() and not points.fires.all():
        cuts = [cut for side in (True, False) if (cut := _cut(points, side, budget))]
        if len(hidden) == most or not cuts:
            return None
        unit, side = max(cuts, key=lambda cut: cut[0].predict(points.matrix).sum())
        hidden.append(unit)
        votes.append(1 if side else -1)
        points = points.take(np.flatnonzero(~unit.predict(points.matrix)))
    weights = [vote << len(votes) - 1 - k for k, vote in enumerate(votes)]
    return Network(tuple(hidden), Neuron(weights, ratio(-1 if points.fires.any() else 1, 2)))


def _cut(points: Points, side: bool, budget: Budget) -> tuple[Neuron, bool] | None:
    """A unit that fires on many rows of one class, and on none of the other."""
    own, rivals = np.flatnonzero(points.fires == side), np.flatnonzero(points.fires != side)
    with np.errstate(all="ignore"):
        x = points.matrix.values.astype(float)
        seed = own[np.argmax(np.square(x[own] - x[rivals].mean(axis=0)).sum(axis=1))]
        nearest = own[np.argsort(np.square(x[own] - x[seed]).sum(axis=1), kind="stable")]
    unit, caught, failures = None, np.zeros(len(x), bool), 0
    for row in nearest:
        if not caught[row] and failures < _TRIES:
            rows = np.concatenate([rivals, np.flatnonzero(caught), [row]])
            answer = decide(Points.of(points.matrix.take(rows), points.fires[rows] == side), budget)
            if isinstance(answer, Neuron):
                unit, caught = answer, answer.predict(points.matrix)
            else:
                failures += 1
    return (unit, side) if unit else None
