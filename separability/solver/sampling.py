"""Choosing a few rows out of many."""

import numpy as np

from separability.arithmetic.numbers import Array

_STRIDE = 16  # one value in so many is sampled for a cut-off
_MANY = 8192  # values; fewer are partitioned outright


def spread(rows: Array, count: int) -> Array:
    """At most `count` of the rows, evenly spaced."""
    return rows if len(rows) <= count else rows[np.arange(count) * len(rows) // count]


def sample(fires: Array, count: int) -> Array:
    """About `count` rows, from both classes alike."""
    if len(fires) <= count:
        return np.arange(len(fires))
    return np.concatenate([spread(side.nonzero()[0], count // 2) for side in (fires, ~fires)])


def lowest(values: Array, count: int) -> Array:
    """The places of the lowest values, at most `count` of them and none infinite."""
    bound = np.inf
    skipped = 2 * count // _STRIDE + 4  # so that about twice `count` values fall below the bound
    if len(values) > max(_MANY, 4 * _STRIDE * skipped):
        # A cut-off from every few values spares a partition of them all.
        bound = np.nextafter(np.partition(values[::_STRIDE], skipped)[skipped], np.inf)
    places = (values < bound).nonzero()[0]
    return places if len(places) <= count else places[values[places].argpartition(count)[:count]]
