"""Inputs with equal Chow parameters, which a threshold function treats alike (Chow, 1961)."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from separability.arithmetic.numbers import Array
from separability.model.problems.symbolic import Symbolic


@dataclass(frozen=True)
class Groups:
    """A partition of the inputs into groups that share one weight, up to sign.

    `signs` say which way each input pushes. An input in no group has no weight.
    """

    signs: list[int]
    members: list[list[int]]  # the strongest group first

    @classmethod
    def of(cls, problem: Symbolic) -> Groups:
        """Group the inputs by their Chow parameters, which are counted on the BDDs."""
        on, off = problem.diagrams
        toward = on.chow_parameters()
        away = dict.fromkeys(toward, 0) if problem.is_full else off.chow_parameters()
        signs, alike = [0] * problem.dimension, defaultdict(list)
        for place in sorted(toward.keys() | away.keys()):
            pair = toward.get(place, 0), -away.get(place, 0)
            signs[place] = -1 if sum(pair) < 0 else 1
            alike[signs[place] * pair[0], signs[place] * pair[1]].append(place)
        return cls(signs, [alike[strength] for strength in sorted(alike, reverse=True)])

    @classmethod
    def as_written(cls, problem: Symbolic) -> Groups:
        """Group the inputs that the formula itself does not tell apart. This needs no BDD."""
        roles, alike = defaultdict(list), defaultdict(list)
        for k, leaf in enumerate(problem.leaves()):
            for place, weight in leaf.votes:
                roles[place].append((k, weight))
        for place, role in sorted(roles.items()):
            alike[tuple(role)].append(place)
        return cls([1] * problem.dimension, list(alike.values()))

    def apart(self) -> Groups:
        """The same inputs, each in a group of its own."""
        return Groups(self.signs, [[place] for group in self.members for place in group])

    def weights(self, shared: list[int]) -> list[int]:
        """Each input's signed weight, from the one that its group shares."""
        weights = [0] * len(self.signs)
        for group, weight in zip(self.members, shared, strict=True):
            for place in group:
                weights[place] = self.signs[place] * weight
        return weights

    def counts(self, rows: Array) -> Array:
        """For each row and group, the number of inputs that favour firing."""
        favouring = rows ^ (np.array(self.signs) < 0)
        counts = [favouring[:, group].sum(axis=1, dtype=np.int64) for group in self.members]
        return np.array(counts, np.int64).reshape(len(self.members), len(rows)).T

    def rows_with_counts(self, counts: list[list[int]]) -> list[Array]:
        """Build rows with these counts, taking each group's members in round-robin order.

        So two lists of counts with the same totals use every input equally often.
        """
        rows, turns = [], [0] * len(self.members)
        for each in counts:
            favouring = np.zeros(len(self.signs), np.int64)
            for k, (group, count) in enumerate(zip(self.members, each, strict=True)):
                favouring[np.take(group, range(turns[k], turns[k] + count), mode="wrap")] = 1
                turns[k] += count
            rows.append(favouring ^ (np.array(self.signs) < 0))
        return rows
