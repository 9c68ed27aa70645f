"""The integer weights with the least sum of absolute values, by exact branch and bound.

Each node is a linear program, solved in integers. Nodes are taken cheapest first, so the first
one whose weights are whole and right on every row is the minimum (Land and Doig, 1960).
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from heapq import heappop, heappush
from itertools import accumulate, count
from math import ceil
from typing import Any

import numpy as np

from separability.analysis.question import Question
from separability.arithmetic.numbers import Array, absolute, ratio, short_between
from separability.arithmetic.signs import largest
from separability.model.neuron import Neuron
from separability.model.problem import Problem
from separability.readers.given import as_problem
from separability.reports import formulas as f
from separability.reports.document import Block
from separability.reports.sections.solution import values_tables
from separability.reports.voice import Voice
from separability.solver.acceptance import checked
from separability.solver.exact.simplex import Simplex
from separability.solver.picking import sample
from separability.solver.tables import order
from separability.solver.verdict import decide
from separability.support.budget import SEARCH_SECONDS, Budget, Timeout
from separability.support.errors import InputError, Undecided

_AT_ONCE = 256  # rows
_WIDEST = 500  # inputs; past this, one pivot takes seconds


@dataclass(frozen=True)
class MinimalWeights:
    neuron: Neuron
    proved: bool

    @property
    def total(self) -> int:
        return int(sum(map(absolute, self.neuron.weights)))


def minimal_weights(problem: Any, timeout: Timeout = SEARCH_SECONDS) -> MinimalWeights:
    """The neuron whose integer weights have the least sum of absolute values.

    >>> minimal_weights("11000100").neuron.weights
    (-1, -2, 1)
    """
    return smallest(as_problem(problem), Budget.of(timeout))


def smallest(problem: Problem, budget: Budget) -> MinimalWeights:
    best = MinimalWeights(some_neuron(problem, budget), False)
    if best.total <= 1 or problem.dimension > _WIDEST:
        return MinimalWeights(best.neuron, best.total <= 1)
    search = _on_boundary if problem.is_full else _on_rows
    try:
        for neuron in search(problem, best.total, budget):
            return MinimalWeights(checked(problem, neuron), True)
    except Undecided:
        return best
    return MinimalWeights(best.neuron, True)


def some_neuron(problem: Problem, budget: Budget) -> Neuron:
    answer = decide(problem, budget.for_verdict())
    if not isinstance(answer, Neuron):
        raise InputError(
            "the problem is not separable, so it has no neuron to improve; "
            "ask for the fewest errors, the lowest degree or the smallest network"
        )
    return answer


def _on_boundary(table: Any, bound: int, budget: Budget) -> Iterator[Neuron]:
    """The unknowns are the steps between the weights in order of strength, and the threshold.

    Inputs of equal strength may be put in any order, but may need different weights.
    """
    edge = order.boundary(table)
    assert isinstance(edge, order.Boundary)
    ranked = [i for group in edge.groups for i in group]
    prefixes = ((edge.rows[:, None] >> (table.dimension - 1 - np.array(ranked))) & 1).cumsum(axis=1)
    rows = _constraints(np.column_stack([prefixes, np.full(len(prefixes), -1)]), edge.fires)
    cost = [*range(1, len(ranked) + 1), 0]
    for *steps, threshold in _whole_solutions(rows, cost, len(cost), bound, lambda _: [], budget):
        sizes = dict(zip(reversed(ranked), accumulate(reversed(steps)), strict=True))
        weights = [sign * sizes.get(i, 0) for i, sign in enumerate(edge.signs)]
        yield Neuron(weights, Fraction(2 * (threshold + sum(w for w in weights if w < 0)) + 1, 2))


def _on_rows(problem: Problem, bound: int, budget: Budget) -> Iterator[Neuron]:
    """Each weight, and the threshold, is the difference of two unknowns."""
    points, d = problem.points, problem.dimension
    x, denominator = points.matrix.integers(budget)
    x = x.astype(object) if largest(x) * bound >= 2**62 else x

    def constraints(rows: Array) -> list[list[int]]:
        ones, block = np.ones((len(rows), 1), dtype=int), x[rows].astype(object)
        return _constraints(np.hstack([block, -block, -ones, ones]), points.fires[rows])

    def scored(v: list[int]) -> tuple[list[int], Array, int, int]:
        weights = [plus - minus for plus, minus in zip(v[:d], v[d : 2 * d], strict=True)]
        sums = x @ np.array(weights, dtype=x.dtype)
        return weights, sums, int(sums[~points.fires].max()), int(sums[points.fires].min())

    def missed(v: list[int]) -> list[list[int]]:
        _, sums, low, high = scored(v)
        worst = [np.argmax((sums == low) & ~points.fires), np.argmax((sums == high) & points.fires)]
        return constraints(np.array(worst)) if low >= high else []

    rows, cost = constraints(sample(points.fires, _AT_ONCE)), [1] * (2 * d) + [0, 0]
    for v in _whole_solutions(rows, cost, 2 * d, bound, missed, budget):
        weights, _, low, high = scored(v)
        yield Neuron(weights, short_between(ratio(low, denominator), ratio(high, denominator)))


def _constraints(terms: Array, fires: Array) -> list[list[int]]:
    """The sum of the terms is at least 1 on a row that fires, and at most 0 on the others."""
    pairs = zip(terms.tolist(), fires.tolist(), strict=True)
    return [[*row, -1] if yes else [*(-value for value in row), 0] for row, yes in pairs]


def _whole_solutions(
    rows: list[list[int]],
    cost: list[int],
    whole: int,
    bound: int,
    missed: Callable[[list[int]], list[list[int]]],
    budget: Budget,
) -> Iterator[list[int]]:
    """Values of the first `whole` unknowns that cost less than `bound`, the cheapest first."""
    queue: list[tuple[int, int, Simplex]] = []
    ticket = count(0, -1)  # among equals, go deeper

    def offer(node: Simplex) -> None:
        if node.run(budget) is None and (least := ceil(node.value())) < bound:
            heappush(queue, (least, next(ticket), node))

    offer(Simplex(len(cost), cost).branch(rows))
    while queue:
        budget.check()
        node = heappop(queue)[2]
        *v, scale = node.vertex()
        j = max(range(whole), key=lambda j: min(v[j] % scale, -v[j] % scale))
        if v[j] % scale:
            unit, below = [int(i == j) for i in range(len(v))], v[j] // scale
            offer(node.branch([[*(-u for u in unit), below]]))
            offer(node.branch([[*unit, -below - 1]]))
        elif more := missed(values := [value // scale for value in v[:whole]]):
            offer(node.branch(more))
        else:
            yield values


def _section(say: Voice, problem: Problem, found: MinimalWeights) -> Iterator[Block]:
    yield say.heading("weights.heading")
    key = "weights.proved" if found.proved else "weights.unproved"
    yield say.paragraph(key, total=f.number(found.total))
    yield from values_tables(say, problem, {"column.integers": say.fed(found.neuron)})


RECORD = Question(minimal_weights, _section, ("neuron", "proved"), needs_neuron=True)
