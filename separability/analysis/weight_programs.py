"""A problem's integer weights as the unknowns of a linear program, all of them at least 0."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import Literal

import numpy as np

from separability.arithmetic.numbers import Array, ratio, short_between
from separability.arithmetic.signs import largest
from separability.model.neuron import Neuron
from separability.model.problems.problem import Problem
from separability.model.problems.symbolic import Symbolic
from separability.model.problems.table import TruthTable
from separability.solver.sampling import sample
from separability.solver.tables import order
from separability.solver.wide.groups import Groups
from separability.support.budget import Budget

type Objective = Literal["sum", "max"]
type Rows = list[list[int]]
"""Each says that row . (v, 1) is at least 0."""

type Extreme = tuple[int, Array]  # a weighted sum, and the row that has it
_AT_ONCE = 256  # rows to start with; the others are added when they are violated


@dataclass(frozen=True)
class Program:
    """An integer linear program for a neuron's weights, with lazily generated constraints.

    The first `whole` unknowns must be integers. `missed` gives constraints that v / scale still
    violates, and `neuron` turns a solution into a neuron.
    """

    costs: dict[Objective, list[int]]
    rows: Rows
    whole: int
    missed: Callable[[list[int], int], Rows]
    neuron: Callable[[list[int]], Neuron]


class OrderedPrograms:
    """Builds programs for a fully specified threshold function, with inputs ordered by strength."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self._edge = problem, None
        if isinstance(problem, Symbolic):
            self.groups = Groups.of(problem)
            return
        assert isinstance(problem, TruthTable)
        edge = order.boundary(problem)
        assert isinstance(edge, order.Boundary)
        self.groups, self._edge = Groups(edge.signs, edge.groups), edge

    def program(self, members: list[list[int]]) -> Program:
        """The program in which each group of `members` shares one weight.

        The unknowns are the differences between successive groups' weights, and the threshold.
        Inputs of equal strength may be put in any order, but may need different weights.
        """
        groups, problem = Groups(self.groups.signs, members), self.problem

        def weights(v: list[int]) -> list[int]:
            return groups.weights(list(accumulate(reversed(v[:-1])))[::-1])

        def constraints(counts: Array, fires: Array) -> Rows:
            return _constraints(
                np.column_stack([counts.cumsum(axis=1), -np.ones(len(counts), int)]), fires
            )

        def missed(v: list[int], scale: int) -> Rows:
            if not isinstance(problem, Symbolic):
                return []
            (high, firing), (low, silent) = _extremes_in_diagrams(problem, w := weights(v))
            threshold = v[-1] + sum(each for each in w if each < 0)
            worst = groups.counts(np.array([firing, silent]))
            is_right = low <= threshold <= high - scale
            return [] if is_right else constraints(worst, np.array([True, False]))

        def neuron(v: list[int]) -> Neuron:
            w = weights(v)
            return Neuron(w, Fraction(2 * (v[-1] + sum(each for each in w if each < 0)) + 1, 2))

        rows = []
        if edge := self._edge:
            masks = [sum(1 << (problem.dimension - 1 - i) for i in group) for group in members]
            rows = constraints(np.bitwise_count(edge.rows[:, None] & masks).astype(int), edge.fires)
        sums = [*accumulate(map(len, members)), 0]
        return Program(
            {"sum": sums, "max": [1] * len(members) + [0]}, rows, len(sums), missed, neuron
        )


def any_signs_program(problem: Problem, budget: Budget) -> Program:
    """The program for weights whose signs and order are unknown.

    Each weight, and the threshold, is the difference of two unknowns. The last bounds all.
    """
    d = problem.dimension

    def constraints(x: Array, fires: Array) -> Rows:
        ones, block = np.ones((len(x), 1), int), x.astype(object)
        return _constraints(np.hstack([block, -block, -ones, ones, 0 * ones]), fires)

    def weights(v: list[int]) -> list[int]:
        return [plus - minus for plus, minus in zip(v[:d], v[d : 2 * d], strict=True)]

    if isinstance(problem, Symbolic):
        rows: Rows = []
        denominator = 1
    else:
        fires = problem.points.fires
        x, denominator = problem.points.matrix.integers(budget)
        rows = constraints(x[first := sample(fires, _AT_ONCE)], fires[first])

    def extremes(w: list[int]) -> tuple[Extreme, Extreme]:
        return (
            _extremes_in_diagrams(problem, w)
            if isinstance(problem, Symbolic)
            else _extremes_among_points(x, fires, w)
        )

    def missed(v: list[int], scale: int) -> Rows:
        (high, firing), (low, silent) = extremes(weights(v))
        worst = np.array([firing, silent])
        return constraints(worst, np.array([True, False])) if high - low < scale else []

    def neuron(v: list[int]) -> Neuron:
        (high, _), (low, _) = extremes(w := weights(v))
        return Neuron(w, short_between(ratio(low, denominator), ratio(high, denominator)))

    units = np.eye(d, dtype=int)
    rows += np.hstack([-units, -units, np.tile([0, 0, 1, 0], (d, 1))]).tolist()
    costs: dict[Objective, list[int]] = {
        "sum": [1] * (2 * d) + [0, 0, 0],
        "max": [0] * (2 * d + 2) + [1],
    }
    return Program(costs, rows, 2 * d, missed, neuron)


def _extremes_in_diagrams(problem: Symbolic, weights: list[int]) -> tuple[Extreme, Extreme]:
    """The least weighted sum in the on-set and the greatest in the off-set, each with its row."""
    on, off = problem.diagrams
    negated, silent = off.lightest([-w for w in weights])
    return on.lightest(weights), (-negated, silent)


def _extremes_among_points(x: Array, fires: Array, weights: list[int]) -> tuple[Extreme, Extreme]:
    """The least weighted sum of a firing point and the greatest of the rest, with the points."""
    x = x.astype(object) if largest(x) * sum(map(abs, weights)) >= 2**62 else x
    sums = x @ np.array(weights, dtype=x.dtype if x.dtype == object else np.int64)
    yes, no = np.flatnonzero(fires), np.flatnonzero(~fires)
    firing, silent = yes[sums[yes].argmin()], no[sums[no].argmax()]
    return (int(sums[firing]), x[firing]), (int(sums[silent]), x[silent])


def _constraints(terms: Array, fires: Array) -> Rows:
    """The constraints that the terms sum to at least 1 on a row that fires, and else at most 0."""
    pairs = zip(terms.tolist(), fires.tolist(), strict=True)
    return [[*row, -1] if yes else [*(-value for value in row), 0] for row, yes in pairs]
