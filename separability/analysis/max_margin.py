"""The plane farthest from both classes.

Floats propose the rows that hold it up. Wolfe's method then finds, in exact arithmetic, the two
nearest points of the classes' hulls; the plane halves the segment between them.
"""

from dataclasses import dataclass
from fractions import Fraction
from math import floor, inf
from typing import Any

import numpy as np

from separability.analysis.minimal_weights import some_neuron
from separability.arithmetic.linear_algebra import solve_square
from separability.arithmetic.numbers import Array, rounded
from separability.arithmetic.signs import exact_score, scaled, sides
from separability.model.neuron import Neuron
from separability.model.points import Points
from separability.readers.given import as_problem
from separability.solver.acceptance import checked
from separability.solver.floats.working_set import scores, search
from separability.solver.picking import sample
from separability.solver.planes import as_neuron, signed_rows
from separability.support.budget import SEARCH_SECONDS, Budget, Timeout
from separability.support.errors import Undecided


@dataclass(frozen=True)
class MaxMargin:
    """`support` holds the rows nearest the plane. With one class, the margin is infinite.

    A perceptron that starts from zero makes at most `novikoff_bound` corrections.
    """

    neuron: Neuron
    squared_margin: Fraction | None
    support: list[int]
    novikoff_bound: int
    proved: bool

    @property
    def margin(self) -> float:
        squared = self.squared_margin
        return inf if squared is None else float(rounded(squared, 30).sqrt())


def max_margin(problem: Any, timeout: Timeout = SEARCH_SECONDS) -> MaxMargin:
    """The separating plane with the greatest distance to the nearest row.

    >>> max_margin("and").squared_margin
    Fraction(1, 8)
    """
    problem, budget = as_problem(problem), Budget.of(timeout)
    points, neuron, proved = problem.points, some_neuron(problem, budget), True
    if not any(neuron.weights):
        return MaxMargin(neuron, None, [], floor(_squared_radius(points)), True)
    try:
        neuron = checked(problem, _widest(points, budget))
    except Undecided:
        proved = False
    plane = neuron.plane
    least, nearest = _nearest(points, plane)
    length = sum(w * w for w in plane[:-1])
    bound = _squared_radius(points) * (length + plane[-1] ** 2) / least**2
    return MaxMargin(
        neuron, least**2 / length, problem.rows[nearest].tolist(), floor(bound), proved
    )


def _widest(points: Points, budget: Budget) -> Neuron:
    guess = search(points.matrix.values, points.fires, budget, widest=True)

    if guess.weights is not None and len(set(points.fires[guess.rows])) == 2:
        try:
            return _wolfe(points, guess.rows, budget)
        except ZeroDivisionError:  # the floats chose rows that depend on each other
            pass
    return _wolfe(points, sample(points.fires, 2), budget)


def _wolfe(points: Points, start: Array, budget: Budget) -> Neuron:
    sizes = np.bincount(points.fires[start])
    shares = {int(i): Fraction(1, int(sizes[int(points.fires[i])])) for i in start}
    while True:
        rows = signed_rows(points, np.array(list(shares)))
        target, weights = _nearest_of_flats(rows, budget)
        if min(target) < 0:  # go toward the target only until a row's share runs out
            pairs = list(zip(shares.values(), target, strict=True))
            step = min(now / (now - then) for now, then in pairs if then < 0)
            moved = zip(shares, (now + step * (then - now) for now, then in pairs), strict=True)
            shares = {i: share for i, share in moved if share}
            continue
        shares = {i: share for i, share in zip(shares, target, strict=True) if share}
        levels = {r[-1] > 0: Fraction(exact_score(weights, r), r[-1]) for r in rows}
        middle = (levels[True] + levels[False]) / 2
        plane = [*(w * middle.denominator for w in weights), -middle.numerator]
        least, nearest = _nearest(points, plane)
        if least >= (levels[True] - middle) * middle.denominator:
            return as_neuron(plane)
        shares[int(nearest[0])] = Fraction(0)


def _nearest_of_flats(rows: list[list[int]], budget: Budget) -> tuple[list[Fraction], list[int]]:
    """The shares that bring the two classes' affine hulls nearest, and the direction between."""
    from flint import fmpz_mat

    x = fmpz_mat([row[:-1] for row in rows])
    totals = [[max(row[-1], 0) for row in rows], [max(-row[-1], 0) for row in rows]]
    gram = [list(map(int, line)) for line in (x * x.transpose()).tolist()]
    system = [[*line, *ends] for line, *ends in zip(gram, *totals, strict=True)]
    system += [[*line, 0, 0] for line in totals]
    *times, _, _, scale = solve_square(system, [0] * len(rows) + [1, 1], budget)
    shares = [Fraction(t * abs(row[-1]), scale) for t, row in zip(times, rows, strict=True)]
    return shares, list(map(int, (fmpz_mat([times]) * x).entries()))


def _nearest(points: Points, plane: list[int]) -> tuple[Fraction, Array]:
    """The lowest score toward a row's own side, exactly, and the rows that have it."""
    sign, rows = np.where(points.fires, 1, -1), points.rows
    with np.errstate(all="ignore"):
        floats = scaled(plane)
        margins = (scores(points.matrix.values, floats[:-1]) + floats[-1]) * sign
    while True:
        (row,) = signed_rows(points, rows[[np.argmin(margins[rows])]])
        least = Fraction(exact_score(plane, row), abs(row[-1]))
        *weights, bias = (value * least.denominator for value in plane)
        beyond = np.empty(len(rows), np.int8)
        for side in (1, -1):
            these = sign[rows] == side
            moved = [*weights, bias - side * least.numerator]
            beyond[these] = side * sides(points.matrix.take(rows[these]), moved)
        if beyond.min() == 0:
            return least, rows[beyond == 0]
        rows = rows[beyond < 0]


def _squared_radius(points: Points) -> Fraction:
    """The greatest |x|^2 + 1."""
    x = points.matrix.values
    with np.errstate(all="ignore"):
        sizes = np.einsum("ij,ij->i", x, x, dtype=float)
    far = np.flatnonzero(sizes >= sizes.max(initial=0) * 0.99)
    integers, scale = points.matrix.take(far).integers()
    return (
        Fraction(int(np.square(integers.astype(object)).sum(axis=1).max(initial=0)), scale**2) + 1
    )
