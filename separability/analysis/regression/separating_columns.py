"""The fewest columns that account for a separation."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from math import comb

import numpy as np

from separability.arithmetic.numbers import Array
from separability.arithmetic.rows import Plane
from separability.model.problems.points import Points
from separability.solver.sampling import spread

_SUBSETS = 300  # of one size; past this they are not all tried
_FEW = 8  # columns; where more seem needed, no pair is likely to do
_SAMPLE_ROWS = 2048  # rows that rule out most single columns

type Fit = Callable[[Array], Plane | None]
"""A plane on these columns that predicts all the rows in question, if there is one."""


def shrinking_column_sets(
    points: Points, predicted: Array, plane: Plane, fit: Fit
) -> Iterator[list[int]]:
    """Yield ever smaller sets of columns that suffice to predict the `predicted` rows.

    Single columns first; then the plane's, without each in turn; then every smaller set.
    """

    def sufficient(columns: Sequence[int]) -> list[int]:
        found = fit(np.array(columns, dtype=np.intp)) or ()
        return [j for j, weight in zip(columns, found, strict=False) if weight]

    yield (kept := [j for j, weight in enumerate(plane[:-1]) if weight])
    if len(kept) < 2:
        return
    idle, alone = _candidate_columns(points, predicted)
    if single := next(filter(None, (sufficient([column]) for column in alone)), None):
        yield single
        return
    if idle and (found := sufficient(idle)) and len(found) <= len(kept):
        yield (kept := found)
    for column in reversed(kept):
        if column in kept and (found := sufficient([j for j in kept if j != column])):
            yield (kept := found)
    for size in range(2, len(kept) if len(kept) <= _FEW else 0):
        if comb(points.dimension, size) > _SUBSETS:
            return
        subsets = combinations(range(points.dimension), size)
        if smaller := next(filter(None, map(sufficient, subsets)), None):
            yield smaller
            return


def _candidate_columns(points: Points, predicted: Array) -> tuple[list[int], list[int]]:
    """Screen a sample for columns that are constant on the overlap, and those that may do alone."""
    yes, no, others = (
        points.matrix.values[spread(np.flatnonzero(rows), _SAMPLE_ROWS)]
        for rows in (points.fires, ~points.fires, ~predicted)
    )
    alone = (no.max(axis=0) <= yes.min(axis=0)) | (yes.max(axis=0) <= no.min(axis=0))
    if not len(others):
        return [], np.flatnonzero(alone).tolist()
    idle = (others == others[0]).all(axis=0)
    return np.flatnonzero(idle).tolist(), np.flatnonzero(alone & idle).tolist()
