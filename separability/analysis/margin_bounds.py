"""Proved bounds around a maximum margin that floats found, with no row made exact."""

from fractions import Fraction
from math import inf, nextafter
from typing import NamedTuple

import numpy as np

from separability.arithmetic.numbers import Array, rounded
from separability.arithmetic.signs import in_double_precision, scaled, scores_and_errors
from separability.checker.margin_evidence import sides_of_level, squared_gap_above
from separability.model.neuron import Neuron
from separability.model.problems.points import Points
from separability.solver.floats.active_set import Estimate, estimate_margin
from separability.solver.floats.working_set import scores
from separability.support.budget import Budget

_HAIR = 1e-9  # each bound gives up this fraction, so that floats can check it on any machine
_NEAR = 1.001  # times the least margin; no rounding of a row beyond this makes it the nearest
_WEIGHT_BITS = 48  # of the largest integer weight; rounding to so many costs less than a hair


class Bounds(NamedTuple):
    """A neuron with a functional margin of at least `least`, and a dual that proves `at_most`."""

    neuron: Neuron
    least: Fraction
    shares: dict[int, Fraction]
    at_most: float


def bounds_around(points: Points, estimate: Estimate, budget: Budget) -> Bounds | None:
    """Prove both bounds of a settled estimate, or return None if its plane fails the check."""
    if (neuron := neuron_of(points, estimate)) is None:
        return None
    margins = float_margins(points, neuron.plane)
    is_near = (margins <= _NEAR * margins.min()) | (estimate.shares > 0)
    rows, shares = np.flatnonzero(is_near), estimate.shares[is_near]
    near = points.take(rows)
    if (finer := in_double_precision(near.matrix)) is not near.matrix:
        # A float32 means what it prints as, which moves the optimum in its seventh digit.
        near = Points(finer, near.fires)
        polished = estimate_margin(finer.values, near.fires, budget, polishing=True)
        if polished.is_settled:
            neuron, shares = neuron_of(near, polished) or neuron, polished.shares

    plane = neuron.plane
    heights, errors = scores_and_errors(near.matrix.values, scaled(plane))
    lowest = float((np.where(near.fires, heights, -heights) - 3 * errors).min()) * (1 - _HAIR)
    if not 0 < lowest < inf:
        return None
    least = Fraction(lowest) * max(map(abs, plane))
    parts = (near, points.take(np.flatnonzero(~is_near)))
    if any((sides_of_level(part, plane, least) < 0).any() for part in parts):
        return None
    own, at_most = upper_bound(near, shares)
    return Bounds(neuron, least, {int(rows[i]): share for i, share in own.items()}, at_most)


@np.errstate(all="ignore")
def neuron_of(points: Points, estimate: Estimate) -> Neuron | None:
    """The estimate's plane in integers, midway between the classes. It is not yet checked."""
    if estimate.weights is None:
        return None
    weights = np.rint(estimate.weights / abs(estimate.weights).max() * 2**_WEIGHT_BITS)
    heights = scores(points.matrix.values, weights)
    middle = (heights[points.fires].min() + heights[~points.fires].max()) / 2
    return Neuron(list(map(int, weights)), Fraction(middle)) if np.isfinite(middle) else None


def upper_bound(points: Points, floats: Array) -> tuple[dict[int, Fraction], float]:
    """Exact shares from a float for each row, and the bound that they prove on any margin."""
    rows = np.flatnonzero(floats > 0)
    shares = {row: Fraction(floats[row]) for row in rows.tolist()}
    if not shares or (gap := squared_gap_above(points.take(rows), [*shares.values()])) is None:
        return {}, inf
    return shares, root_above(gap / 4) * (1 + _HAIR)


def root_above(square: Fraction) -> float:
    """The square root, rounded up to a float."""
    root = float(rounded(square, 30).sqrt())
    while root < inf and Fraction(root) ** 2 < square:
        root = nextafter(root, inf)
    return root


@np.errstate(all="ignore")
def float_margins(points: Points, plane: list[int]) -> Array:
    """Each row's functional margin, roughly, on the `scaled` plane."""
    floats = scaled(plane)
    heights = scores(points.matrix.values, floats[:-1]) + floats[-1]
    return np.asarray(np.where(points.fires, heights, -heights))
