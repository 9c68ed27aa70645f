"""The maximum-margin hyperplane: an exact hard-margin support vector machine.

Floats propose the support vectors. The method of Wolfe (1976) then finds, exactly, the two nearest
points of the classes' convex hulls; the plane bisects the segment between them. With many support
vectors that is too slow, and bounds are proved around the float optimum instead.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor, gcd, inf
from typing import NamedTuple

import numpy as np
lazy from flint import fmpz_mat

from separability.analysis.margin_bounds import (
    bounds_around,
    float_margins,
    neuron_of,
    root_above,
    upper_bound,
)
from separability.analysis.minimal_weights import some_neuron
from separability.arithmetic.linear_algebra import solve_square
from separability.arithmetic.numbers import Array, rounded
from separability.arithmetic.rows import HomogeneousRow, exact_score, scale_of
from separability.arithmetic.signs import rounding_bound
from separability.checker.claims import BUG, Claim, are_exact
from separability.checker.fast import objection
from separability.checker.kernel_evidence import squared_margin_above, squared_margin_below
from separability.checker.margin_evidence import (
    bounds_margin,
    caps_margin,
    clears_margin,
    keeps_margin,
    sides_of_level,
)
from separability.model.answer import WithNeuron
from separability.model.neuron import Neuron
from separability.model.problems.points import Points
from separability.model.problems.problem import Problem
from separability.model.problems.recoded import BELOW_ROUNDING, KernelLifted
from separability.readers.given import Labelling, ProblemLike, as_problem
from separability.solver.floats.active_set import estimate_margin
from separability.solver.floats.working_set import search
from separability.solver.planes import as_neuron, signed_rows
from separability.solver.sampling import sample
from separability.support.budget import SEARCH_SECONDS, Budget, Timeout
from separability.support.errors import Undecided

_MOST_EXACT_SUPPORT = 150  # support vectors; the exact optimum of so many takes about a second
_MOST_EXACT_CELLS = 2**14  # of the longest rows; beyond so many, a float bound gives the radius


@dataclass(frozen=True, repr=False)
class MaxMargin(Claim, WithNeuron):
    """The maximum-margin hyperplane and its support vectors, as `max_margin` returns them.

    Parameters
    ----------
    problem : Problem
        The problem that was solved.
    neuron : Neuron
        The separating hyperplane.
    squared_margin : Fraction or None
        The exact squared distance to the nearest row, or None if there is only one class. Unless
        `proved`, it may be a lower bound on that, too small by a few parts in a billion.
    support : list of int
        The rows nearest the hyperplane, numbered from 0. Where the margin is such a lower bound,
        they are the rows that have a share.
    novikoff_bound : int
        A perceptron that starts from zero makes at most this many corrections.
    proved : bool
        Whether the margin is proved to be exactly the widest.
    shares : dict of int to Fraction, optional
        The dual solution, by row. It averages each class's rows to a point, and those two
        points are at most twice `at_most` apart. It is empty if there is no such bound.
    at_most : float, default inf
        A proved upper bound on the margin of any hyperplane. If `proved`, it is the margin
        rounded up.

    Attributes
    ----------
    margin : float
        The distance to the nearest row, which is infinite if there is only one class.
    weights : tuple of int
        The neuron's weights, one for each input.
    threshold, bias : Fraction
        The neuron fires when ``w.x > threshold``. The bias is minus the threshold.

    Examples
    --------
    >>> import separability as sep
    >>> sep.max_margin([[0], [1], [4]], [0, 0, 1]).margin
    1.5
    """

    problem: Problem = field(repr=False, compare=False)
    neuron: Neuron
    squared_margin: Fraction | None
    support: list[int]
    novikoff_bound: int
    proved: bool
    shares: dict[int, Fraction] = field(default_factory=dict, repr=False)
    at_most: float = inf

    @property
    def margin(self) -> float:
        squared = self.squared_margin
        return inf if squared is None else float(rounded(squared, 30).sqrt())

    def __repr__(self) -> str:
        state = "proved widest" if self.proved else "not proved widest"
        if not self.proved and self.at_most < inf:
            state = f"at most {self.at_most:.6g}"
        return f"<MaxMargin {self.margin:.6g}, {state}: {len(self.support):,} support vectors>"

    def holds_for(self, subject: Problem) -> bool:
        """Check the evidence exactly, with no solver, as `verify` does.

        Parameters
        ----------
        subject : Problem
            The labelled rows to check it against.

        Returns
        -------
        bool
            Whether the evidence proves this answer for those rows.
        """
        if (squared := self.squared_margin) is None:
            is_one_class = subject.positives in (0, len(subject))
            return is_one_class and self.at_most == inf and not objection(subject, self.neuron)
        if isinstance(subject, KernelLifted):
            return self._holds_in_kernel_space(subject, squared)
        support = list(self.support)
        if self.proved:
            return (
                bounds_margin(subject, squared, self.shares)
                and self.at_most >= root_above(squared)
                and keeps_margin(subject, self.neuron, squared, support)
            )
        return caps_margin(subject, self.at_most, self.shares) and (
            clears_margin(subject, self.neuron, squared)
            if self.shares and support == sorted(self.shares)
            else keeps_margin(subject, self.neuron, squared, support)
        )

    def _holds_in_kernel_space(self, subject: KernelLifted, squared: Fraction) -> bool:
        if objection(subject, self.neuron) or not are_exact(squared):
            return False
        least, nearest = _least_margin(subject, self.neuron.plane)
        above = squared_margin_above(subject, self.shares)
        return (
            above is not None
            and nearest.tolist() == list(self.support)
            and squared <= squared_margin_below(subject, self.neuron, least)
            and self.at_most >= root_above(above)
            and (squared == above or not self.proved)
        )


def max_margin(
    problem: ProblemLike, y: Labelling | None = None, *, timeout: Timeout = SEARCH_SECONDS
) -> MaxMargin:
    """Find the separating hyperplane with the greatest distance to the nearest row.

    This is a hard-margin linear support vector machine, solved exactly. Wolfe's method [1]_
    finds the nearest points of the two classes' convex hulls, and the hyperplane bisects the
    segment between them. Distance is Euclidean, and the columns are not rescaled.

    For a problem from ``lift(..., kernel=...)``, distance is measured in the kernel's feature
    space, and there is no answer before the search ends. The RBF kernel's values are rounded, so
    its margin is proved between two bounds.

    With more than 150 support vectors, the optimum is found in floats. Then `proved` is False,
    and `margin` and `at_most` are proved bounds on it, which as a rule agree to eight digits.

    Parameters
    ----------
    problem : ProblemLike
        The rows X, with `y` beside them; or a whole problem, such as ``"xor"`` or a `Points`.
    y : array-like or str, optional
        A label for each row of X, or the name of the data frame's column that holds them.
    timeout : float or None, default 30.0
        The seconds to search for, after which the best answer so far is returned. None sets
        no limit.

    Returns
    -------
    MaxMargin
        The `neuron` for the `problem`, its `margin` and exact `squared_margin`, the `support`
        rows, their dual `shares`, the `novikoff_bound`, the upper bound `at_most`, and whether
        it is `proved` widest.

    Raises
    ------
    InputError
        If the problem is not separable, or if it or an option cannot be used.
    Undecided
        If the time runs out before there is any answer.

    References
    ----------
    .. [1] P. Wolfe, "Finding the nearest point in a polytope", Mathematical Programming 11,
       1976.

    Examples
    --------
    >>> import separability as sep
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]
    >>> found = sep.max_margin(X, y)
    >>> found.squared_margin, found.support, found.proved
    (Fraction(1, 8), [1, 2, 3], True)
    """
    with Budget.of(timeout) as budget:
        problem = as_problem(problem, y)
        radius = _squared_radius(problem.points)  # first, as the search may use up the time
        if problem.positives in (0, len(problem)):
            return MaxMargin(problem, some_neuron(problem), None, [], floor(radius), True)
        if isinstance(problem, KernelLifted):
            return _in_kernel_space(problem, radius, budget)
        best = _widest(problem, budget)
        if best.least <= 0:
            raise AssertionError(BUG)
        *weights, bias = best.neuron.plane
        length, rows = sum(w * w for w in weights), problem.rows
        squared = best.least**2 / length
        found = MaxMargin(
            problem,
            best.neuron.named(problem.inputs),
            squared,
            rows[best.support].tolist(),
            floor(radius * (length + bias**2) / best.least**2),
            proved=best.at_most is None,
            shares={int(rows[i]): share for i, share in best.shares.items()},
            at_most=best.at_most or root_above(squared),
        )
        # Every row, and any bound from floats, has just been through the checker's own tests.
        if found.proved and not bounds_margin(problem, squared, found.shares):
            raise AssertionError(BUG)
        return found


def _in_kernel_space(problem: KernelLifted, radius: Fraction, budget: Budget) -> MaxMargin:
    """The maximum margin in a kernel's feature space, of which the problem is the Gram matrix."""
    some_neuron(problem)  # to refuse a problem that is not separable
    gram = problem.matrix.floats()
    sizes, axes = np.linalg.eigh(np.nan_to_num(gram))
    guess = search(axes * np.sqrt(sizes.clip(0)), problem.fires, budget, widest=True)
    if problem.entry_error and guess.weights is None:
        raise Undecided(BELOW_ROUNDING)
    best = _optimum(problem, None if guess.weights is None else guess.rows, budget)
    squared = squared_margin_below(problem, best.neuron, best.least)
    if not squared or not (above := squared_margin_above(problem, best.shares)):
        raise Undecided(BELOW_ROUNDING)
    # The perceptron is run on the Gram matrix's rows, so its bound is in their lengths.
    length = sum(value * value for value in best.neuron.plane)
    bound = floor(radius * length / best.least**2)
    neuron, support = best.neuron.named(problem.inputs), best.support.tolist()
    return MaxMargin(
        problem, neuron, squared, support, bound, squared == above, best.shares, root_above(above)
    )


class _Optimum(NamedTuple):
    """The best neuron found, its `least` functional margin, its support vectors and the dual.

    `at_most` is None for the exact optimum, which is its own bound.
    """

    neuron: Neuron
    least: Fraction
    support: Array
    shares: dict[int, Fraction]
    at_most: float | None = None


def _widest(problem: Problem, budget: Budget) -> _Optimum:
    """The exact optimum where it is cheap, or else the best bounds that the budget allows."""
    points, neuron, floats = problem.points, None, np.zeros(0)
    if min(len(points), points.dimension + 1) > _MOST_EXACT_SUPPORT:
        estimate = estimate_margin(points.matrix.values, points.fires, budget)
        is_long = np.count_nonzero(estimate.shares) > _MOST_EXACT_SUPPORT
        usable = estimate.is_settled or (is_long and estimate.weights is not None)
        if usable and (bounds := bounds_around(points, estimate, budget)):
            support = np.array(list(bounds.shares), np.intp)
            if len(support) <= _MOST_EXACT_SUPPORT:
                with suppress(Undecided):
                    return _optimum(points, support, budget)
            return _Optimum(bounds.neuron, bounds.least, support, bounds.shares, bounds.at_most)
        neuron, floats = neuron_of(points, estimate), estimate.shares
    if neuron is None or objection(problem, neuron):
        neuron = some_neuron(problem)
    with suppress(Undecided):
        guess = search(points.matrix.values, points.fires, budget, widest=True)
        return _optimum(points, None if guess.weights is None else guess.rows, budget)
    return _Optimum(neuron, *_least_margin(points, neuron.plane), *upper_bound(points, floats))


def _optimum(points: Points, proposed: Array | None, budget: Budget) -> _Optimum:
    """Run Wolfe's method from the support vectors that floats propose, or else from two rows."""
    if proposed is not None and len(set(points.fires[proposed])) == 2:
        with suppress(ZeroDivisionError):  # the floats chose rows that depend on each other
            return _wolfe(points, proposed, budget)
    return _wolfe(points, sample(points.fires, 2), budget)


def _wolfe(points: Points, start: Array, budget: Budget) -> _Optimum:
    """Find the nearest points of the two convex hulls exactly, from the active set `start`."""
    sizes = np.bincount(points.fires[start])
    shares = {int(i): Fraction(1, int(sizes[int(points.fires[i])])) for i in start}
    visited = set[frozenset[int]]()
    while True:
        rows = signed_rows(points, np.array(list(shares)))
        target, weights = _nearest_in_affine_hulls(
            rows, _representers(points, rows, list(shares)), budget
        )
        if min(target) < 0:  # go toward the target only until a row's share runs out
            pairs = list(zip(shares.values(), target, strict=True))
            step = min(now / (now - then) for now, then in pairs if then < 0)
            moved = zip(shares, (now + step * (then - now) for now, then in pairs), strict=True)
            shares = {i: share for i, share in moved if share}
            continue
        shares = {i: share for i, share in zip(shares, target, strict=True) if share}
        if frozenset(shares) in visited:  # only a rounded Gram matrix can lead round in a circle
            raise Undecided(BELOW_ROUNDING)
        visited.add(frozenset(shares))
        levels = {scale_of(r) > 0: Fraction(exact_score(weights, r), scale_of(r)) for r in rows}
        middle = (levels[True] + levels[False]) / 2
        plane = [*(w * middle.denominator for w in weights), -middle.numerator]
        least, nearest = _least_margin(points, plane)
        if least >= (levels[True] - middle) * middle.denominator:
            return _Optimum(as_neuron(plane), least / gcd(*plane), nearest, shares)
        shares[int(nearest[0])] = Fraction(0)


def _representers(points: Points, rows: list[HomogeneousRow], places: list[int]) -> list[list[int]]:
    """For each signed row, the weights whose score on any point is its inner product with it.

    These are the row's own coordinates. With a kernel, that product is one feature by itself.
    """
    if not isinstance(points, KernelLifted):
        return [list(row[:-1]) for row in rows]
    return [
        [scale_of(row) * (j == place) for j in range(points.dimension)]
        for row, place in zip(rows, places, strict=True)
    ]


def _nearest_in_affine_hulls(
    rows: list[HomogeneousRow], representers: list[list[int]], budget: Budget
) -> tuple[list[Fraction], list[int]]:
    """The row weights that bring both classes' affine hulls nearest, and the direction between."""
    x, directions = fmpz_mat([row[:-1] for row in rows]), fmpz_mat(representers)
    totals = [[max(scale_of(row), 0) for row in rows], [max(-scale_of(row), 0) for row in rows]]
    gram = [list(map(int, line)) for line in (x * directions.transpose()).tolist()]
    system = [[*line, *ends] for line, *ends in zip(gram, *totals, strict=True)]
    system += [[*line, 0, 0] for line in totals]
    *times, _, _, scale = solve_square(system, [0] * len(rows) + [1, 1], budget)
    shares = [Fraction(t * abs(scale_of(row)), scale) for t, row in zip(times, rows, strict=True)]
    return shares, list(map(int, (fmpz_mat([times]) * directions).entries()))


def _least_margin(points: Points, plane: list[int]) -> tuple[Fraction, Array]:
    """The least functional margin of any row, exactly, and the rows that have it."""
    margins, rows = float_margins(points, plane), points.rows
    while True:
        (row,) = signed_rows(points, rows[[np.argmin(margins[rows])]])
        least = Fraction(exact_score(plane, row), abs(scale_of(row)))
        beyond = sides_of_level(
            points.take(rows) if len(rows) < len(points) else points, plane, least
        )
        if beyond.min() == 0:
            return least, rows[beyond == 0]
        rows = rows[beyond < 0]


def _squared_radius(points: Points) -> Fraction:
    """The greatest |x|^2 + 1, which is R^2 in Novikoff's bound; or a bound, if many rows vie."""
    x = points.matrix.values
    with np.errstate(all="ignore"):
        sizes = np.einsum("ij,ij->i", x, x, dtype=float)
    far = np.flatnonzero(sizes >= sizes.max(initial=0) * 0.99)
    if len(far) * points.dimension > _MOST_EXACT_CELLS and sizes.max() < inf:
        bound = rounding_bound(x.dtype, np.float64, points.dimension)
        # Both factors of a square are rounded, so the relative error counts twice.
        return (
            Fraction(sizes.max()) * (1 + 2 * Fraction(bound.relative))
            + Fraction(bound.absolute)
            + 1
        )
    integers, scale = points.matrix.take(far).integers()
    return (
        Fraction(int(np.square(integers.astype(object)).sum(axis=1).max(initial=0)), scale**2) + 1
    )
