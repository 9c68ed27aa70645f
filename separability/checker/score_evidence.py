"""Checks a linear machine, in which each row's own class scores highest, or a proof of none.

A *comparison* is the inequality that a row's own class outscores one rival class.
"""

from collections import defaultdict
from collections.abc import Mapping
from itertools import permutations

import numpy as np

from separability.arithmetic.matrix import are_normal_or_zero
from separability.arithmetic.rows import Plane
from separability.arithmetic.signs import sides
from separability.checker.claims import are_integers
from separability.checker.enclosure import rows_cancel
from separability.checker.fast import weighted_sum
from separability.model.comparison_multipliers import Comparison, LazyComparisons
from separability.model.problems.kesler import Comparisons, kesler_points, on_spanning_columns
from separability.model.problems.points import Dataset, Points


def violated_comparisons(data: Dataset, planes: list[Plane]) -> Comparisons:
    """The (row, rival class) pairs in which the row's own class does not score higher."""
    members = [np.flatnonzero(data.labels.codes == c) for c in range(len(planes))]
    matrices, violated = [data.matrix.take(rows) for rows in members], [np.empty((0, 2), np.intp)]
    for own, rival in permutations(range(len(planes)), 2):
        lead = [a - b for a, b in zip(planes[own], planes[rival], strict=True)]
        rows = members[own][sides(matrices[own], lead) <= 0]
        violated.append(np.column_stack([rows, np.full(len(rows), rival)]))
    return np.concatenate(violated)


def scores_win(data: Dataset, scores: Mapping[str, tuple[tuple[int, ...], int]]) -> bool:
    """Whether each row's own class has strictly the highest of these integer scores."""
    planes = [[*scores[name][0], scores[name][1]] for name in data.classes if name in scores]
    complete = [len(plane) for plane in planes] == [data.matrix.width + 1] * len(data.classes)
    whole = all(are_integers(*plane) for plane in planes)
    return complete and whole and not len(violated_comparisons(data, planes))


def comparisons_cancel(data: Dataset, multipliers: Mapping[Comparison, int]) -> bool:
    """Whether the multipliers are a Farkas certificate that no linear machine exists.

    A comparison adds its row to its own class's total, and takes it from the rival's. Every total
    must be 0.
    """
    if comparisons_are_enclosed(data, multipliers):
        return True
    by_class: defaultdict[str, defaultdict[int, int]] = defaultdict(lambda: defaultdict(int))
    for (row, rival), times in multipliers.items():
        if not are_integers(row, times) or times <= 0 or row not in range(len(data.matrix)):
            return False
        if rival == (own := data.classes[data.labels.codes[row]]):
            return False
        by_class[own][row] += times
        by_class[rival][row] -= times
    points = Points.of(data.matrix, np.zeros(len(data.matrix), bool))
    return bool(by_class) and not any(any(weighted_sum(points, t)) for t in by_class.values())


def comparisons_are_enclosed(data: Dataset, multipliers: Mapping[Comparison, int]) -> bool:
    """Whether a float enclosure proves that deferred multipliers exist, without computing them.

    One class has no columns in Kesler's matrix. Its total is minus the sum of the others', so it
    is 0 when they are.
    """
    if not isinstance(multipliers, LazyComparisons) or not multipliers:
        return False
    codes = {name: code for code, name in enumerate(data.classes)}
    if not all(
        are_integers(row) and row in range(len(data.matrix)) and rival in codes
        for row, rival in multipliers
    ):
        return False
    comparisons = np.array([(row, codes[rival]) for row, rival in multipliers])
    if (data.labels.codes[comparisons[:, 0]] == comparisons[:, 1]).any():
        return False
    # Kesler's matrix is in float64, and the bound needs each entry correctly rounded to that.
    x = data.matrix.take(np.unique(comparisons[:, 0])).values
    if x.dtype.kind == "f" and (
        not are_normal_or_zero(x) or (data.matrix.source and x.dtype != np.float64)
    ):
        return False
    points = kesler_points(on_spanning_columns(data), comparisons)
    return rows_cancel(points, range(len(points)), [*multipliers.fixed, 0])
