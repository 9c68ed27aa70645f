"""The dual simplex method in integers: minimise cost . v such that row . (v, 1) >= 0 for all rows.

A failing row enters the basis at each pivot, and rows may be added at any time. Every entry is a
determinant, so each division is exact and nothing is ever rounded. The method is Lemke's (1954),
with the integer pivoting of Edmonds (1967) and the rule of Bland (1977).
"""

from copy import copy
from fractions import Fraction
from typing import Any

lazy from flint import fmpz_mat

from separability.support.budget import Budget

_PATIENCE = 30  # pivots without progress, after which Bland's rule rules out a cycle


class Simplex:
    """A linear program and its current basis, in exact integers.

    With a `cost`, which must not be negative, v >= 0. Without one, any feasible v will do.
    """

    def __init__(self, size: int, cost: list[int] | None = None) -> None:
        self._matrix: Any = fmpz_mat
        self.size, self.cost = size, cost or [0] * size
        units = [[int(i == j) for j in range(size + 1)] for i in range(size + 1)]
        # Column k leaves basis row k and stays on the others; the last is the vertex (v, 1).
        # All are multiplied by the determinant, which is thus the last entry.
        self.edges = self._matrix(units)
        self.rows: list[list[int]] = []
        self.blocks: list[Any] = []
        self.basis: list[int | None] = [None] * size
        if cost:
            self.add(units[:-1])
            self.basis = list(range(size))

    def add(self, rows: list[list[int]]) -> None:
        """Add the constraints row . (v, 1) >= 0."""
        self.rows, self.blocks = self.rows + rows, [*self.blocks, self._matrix(rows)]

    def branch(self, rows: list[list[int]]) -> Simplex:
        """A copy with more constraints, which starts from the current basis."""
        other = copy(self)
        other.add(rows)
        return other

    def vertex(self) -> list[int]:
        """The current basic solution: the numerators of v, then their denominator."""
        return [int(self.edges[i, self.size]) for i in range(self.size + 1)]

    def value(self) -> Fraction:
        """The objective's value at the current vertex."""
        *v, denominator = self.vertex()
        return Fraction(sum(c * x for c, x in zip(self.cost, v, strict=True)), denominator)

    def run(self, budget: Budget) -> dict[int, int] | None:
        """Pivot to the optimum and give None; or give Farkas multipliers by row, if infeasible."""
        stalled = 0
        while (entering := self._violated_row(first=stalled > _PATIENCE)) is not None:
            digits = self.edges[self.size, self.size].bit_length() // 64 + 1
            budget.check(50 * digits * self.size * (self.size * digits + len(self.rows)))
            *rates, slack = (self._matrix([self.rows[entering]]) * self.edges).entries()
            free = next((k for k, r in enumerate(rates) if r and self.basis[k] is None), None)
            if free is not None:
                self._pivot(entering, free, [*rates, slack])
                # The sum of the basis rows is a cost for which this vertex is the best so far.
                chosen = [self.rows[i][:-1] for i in self.basis if i is not None]
                self.cost = [sum(column) for column in zip(*chosen, strict=True)]
                continue
            reduced_costs = (self._matrix([[*self.cost, 0]]) * self.edges).entries()
            leaving = self._ratio_test(reduced_costs, rates)
            if leaving is None:
                pairs = zip(self.basis, rates, strict=True)
                multipliers = {i: -int(rate) for i, rate in pairs if i is not None and rate}
                return {entering: self.vertex()[-1], **multipliers}
            stalled = 0 if reduced_costs[leaving] else stalled + 1
            self._pivot(entering, leaving, [*rates, slack])
        return None

    def _violated_row(self, first: bool) -> int | None:
        """The most violated constraint, or by Bland's rule the `first`; None if all hold."""
        vertex = self._column(self.size)
        slacks = [slack for block in self.blocks for slack in (block * vertex).entries()]
        if (worst := min(slacks)) >= 0:
            return None
        return next(i for i, s in enumerate(slacks) if s < 0) if first else slacks.index(worst)

    def _ratio_test(self, reduced_costs: list[Any], rates: list[Any]) -> int | None:
        """The dual ratio test: the basis position that leaves, with ties to the earliest row."""
        best = None
        for _, k in sorted((i, k) for k, i in enumerate(self.basis) if i is not None):
            if rates[k] > 0 and (
                best is None or reduced_costs[k] * rates[best] < reduced_costs[best] * rates[k]
            ):
                best = k
        return best

    def _pivot(self, entering: int, k: int, rates: list[Any]) -> None:
        """Put the entering row at basis position k, by a fraction-free simplex pivot."""
        pivot, determinant = rates[k], self.edges[self.size, self.size]
        rates[k] -= determinant  # which leaves column k as it is
        update = self.edges * pivot - self._column(k) * self._matrix([rates])
        self.edges = update / (determinant if pivot > 0 else -determinant)
        self.basis = [*self.basis[:k], entering, *self.basis[k + 1 :]]

    def _column(self, k: int) -> Any:
        return self._matrix(self.size + 1, 1, [self.edges[i, k] for i in range(self.size + 1)])
