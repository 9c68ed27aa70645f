"""Binary decision diagrams, or BDDs (Bryant, 1986): one pass over the nodes covers every row."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
lazy from oxidd.bdd import BDDManager
lazy from oxidd.util import DDMemoryError

from separability.arithmetic.numbers import Array
from separability.model.boolean.formula import Formula, Values
from separability.support import limits
from separability.support.budget import check_overtime
from separability.support.errors import Undecided

_FALSE, _TRUE = 0, 1  # the numbers of the two leaves
_CAPACITIES = (2**15, 4 * limits.DIAGRAM_NODES)  # in nodes; a large one is slow to set up
_KNOWN_SUMS = 2**15  # subset sums of the last voters that are listed, to merge equal states
_STACK_BYTES = 2**25  # ample for the widest formula; OxiDD would reserve 1 GiB


class TooLarge(Undecided):
    """A BDD would pass the limit of nodes."""

    def __init__(self) -> None:
        super().__init__(
            f"undecided: its decision diagram passes the limit of {limits.DIAGRAM_NODES:,} nodes, "
            "and no short proof turned up; it may help to write related inputs side by side"
        )


class Diagram:
    """A BDD as arrays of nodes. A node at level k tests the input at `order[k]`."""

    def __init__(self, root: Any, manager: Any, order: Sequence[int]) -> None:
        if root.node_count() > limits.DIAGRAM_NODES:
            raise TooLarge
        nodes = [manager.false(), manager.true()]
        numbers, children = (
            {node: k for k, node in enumerate(nodes)},
            [_FALSE, _FALSE, _TRUE, _TRUE],
        )

        def number(node: Any) -> int:
            if (found := numbers.setdefault(node, len(nodes))) == len(nodes):
                nodes.append(node)
            return found

        self.order, self.root = order, number(root)
        while len(children) < 2 * len(nodes):
            check_overtime()
            children += map(number, nodes[len(children) // 2].cofactors())
        self.high, self.low = np.array(children).reshape(-1, 2).T
        self.levels = np.array([len(order)] * 2 + [node.node_level() for node in nodes[2:]])
        ranked = np.argsort(self.levels)
        ends = np.searchsorted(self.levels[ranked], range(len(order) + 1))
        self.layers = [(order[k], ranked[a:b]) for k, (a, b) in enumerate(pairwise(ends)) if a < b]

    @property
    def is_empty(self) -> bool:
        return self.root == _FALSE

    def lightest(self, weights: Sequence[int]) -> tuple[int, Array]:
        """The least weighted sum of any satisfying row, and such a row, as a shortest path.

        Every input starts at its lighter value. A path pays |w| wherever it takes the other.
        """
        never = 1 + sum(map(abs, weights))
        cost = np.zeros(len(self.levels), np.int64 if never < 2**62 else object)
        cost[_FALSE], goes_high = never, np.zeros(len(cost), bool)
        for place, nodes in reversed(self.layers):
            w = weights[place]
            high, low = cost[self.high[nodes]] + max(w, 0), cost[self.low[nodes]] + max(-w, 0)
            goes_high[nodes], cost[nodes] = high < low, np.minimum(high, low)
        row, node = np.array([w < 0 for w in weights], np.int64), self.root
        while node not in (_FALSE, _TRUE):
            row[self.order[self.levels[node]]] = goes_high[node]
            node = int((self.high if goes_high[node] else self.low)[node])
        return int(cost[self.root]) + sum(min(w, 0) for w in weights), row

    def chow_parameters(self) -> dict[int, int]:
        """Each input's Chow parameter, up to a common factor.

        That is how many more of the satisfying rows have the input 1 than 0.
        """
        below, above = (np.zeros(len(self.levels), object) for _ in range(2))
        below[_TRUE] = above[self.root] = 1 << len(self.order)
        for _, nodes in reversed(self.layers):
            below[nodes] = (below[self.high[nodes]] + below[self.low[nodes]]) // 2
        found = {}
        for place, nodes in self.layers:
            high, low = self.high[nodes], self.low[nodes]
            found[place] = int((above[nodes] * (below[high] - below[low])).sum())
            for children in (high, low):
                np.add.at(above, children, above[nodes] // 2)
        return found


def diagrams_of(on: Formula, off: Formula | None, order: Sequence[int]) -> tuple[Diagram, Diagram]:
    """Build the BDDs of the on-set and the off-set. Without `off`, that is the complement."""
    os.environ.setdefault("OXIDD_STACK_SIZE", str(_STACK_BYTES))
    levels = {place: level for level, place in enumerate(order)}
    for capacity in _CAPACITIES:
        manager = BDDManager(capacity, capacity // 4, 1)
        manager.add_vars(len(order))
        with suppress(DDMemoryError):
            inputs = {place: manager.var(level) for place, level in levels.items()}
            values = Values(manager.true(), inputs.__getitem__, partial(_vote, manager, levels))
            first = on.value(values)
            second = ~first if off is None else off.value(values)
            return Diagram(first, manager, order), Diagram(second, manager, order)
    raise TooLarge


def _vote(manager: Any, levels: dict[int, int], weights: dict[int, int], quota: int) -> Any:
    """Build the BDD of a weighted vote. A node stands for what is still needed of the quota."""
    places = sorted(weights, key=levels.__getitem__)
    sizes = [abs(weights[place]) for place in places]
    quota -= sum(min(w, 0) for w in weights.values())  # such an input votes by being 0
    needs, steps = _vote_states(sizes, quota)
    nodes = [manager.true() if need <= 0 else manager.false() for need in needs]
    for place, (with_it, without) in zip(reversed(places), reversed(steps), strict=True):
        check_overtime()
        voting = (manager.var if weights[place] > 0 else manager.not_var)(levels[place])
        nodes = [voting.ite(nodes[a], nodes[b]) for a, b in zip(with_it, without, strict=True)]
    return nodes[0]


def _vote_states(
    sizes: list[int], quota: int
) -> tuple[list[int], list[tuple[list[int], list[int]]]]:
    """The states of a weighted vote's BDD, each being what is still needed of the quota.

    It gives the final states; and for each voter, the index of each state's successor with their
    vote and without it.
    """
    left = sum(sizes)
    kind = np.int64 if left + abs(quota) < 2**62 else object
    # Needs that the same sums of the remaining voters meet are one. Near the end those are few.
    sums = {len(sizes): np.zeros(1, kind)}
    for k in reversed(range(len(sizes))):
        check_overtime()
        if len(sums[k + 1]) > _KNOWN_SUMS:
            break
        sums[k] = np.union1d(sums[k + 1], sums[k + 1] + sizes[k])
    needs, steps, count = np.array([quota], kind), [], 0
    for k, size in enumerate(sizes, 1):
        check_overtime()
        left -= size
        after = np.concatenate([needs - size, needs]).clip(0, left + 1)
        if k in sums:
            after = np.append(sums[k], left + 1)[np.searchsorted(sums[k], after)]
        needs, where = np.unique(after, return_inverse=True)
        if (count := count + len(needs)) > _CAPACITIES[-1]:
            raise TooLarge
        steps.append((where[: len(after) // 2].tolist(), where[len(after) // 2 :].tolist()))
    return needs.tolist(), steps
