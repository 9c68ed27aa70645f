"""Two quick tests that every separable table passes, done with shifts and masks.

1. No input may turn the output on in one row and off in another.
2. Of any two inputs, one must be at least as strong as the other in every row.
A failure is a proof on four rows. A full table that passes is settled by its boundary rows.
"""

from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np

from separability.model import cube
from separability.model.neuron import Proof
from separability.model.numbers import Array
from separability.model.table import TruthTable


@dataclass(frozen=True, slots=True)
class Boundary:
    """The rows that settle a table whose inputs are ordered by strength.

    Inputs of equal strength form a group and share a weight; those that do not matter are in no
    group. Weights that are right on these rows are right on the whole table.
    """

    signs: list[int]  # of each input's weight
    groups: list[list[int]]  # the strongest first
    strengths: list[int]  # of each group: the number of rows that one of its inputs turns on
    rows: Array  # numbered as if every input favoured firing
    counts: Array  # for each row and group, the inputs that favour firing
    fires: Array

    def weights(self, shared: list[int]) -> tuple[list[int], int]:
        """Each input's weight from its group's, and how far that moves the threshold."""
        weights = [0] * len(self.signs)
        for group, weight in zip(self.groups, shared, strict=True):
            for i in group:
                weights[i] = self.signs[i] * weight
        return weights, sum(w for w in weights if w < 0)


def two_way_input(table: TruthTable) -> Proof | None:
    """Test 1."""
    on, off, step = table.on, table.off, 1 << table.dimension
    for zero in cube.zero_rows(table.dimension):
        step >>= 1
        if (rises := on >> step & off & zero) and (falls := off >> step & on & zero):
            return _quartet(cube.first(rises), cube.first(falls), step)
    return None


def unordered_pair(table: TruthTable) -> Proof | None:
    """Test 2 on every pair, as a table with don't-cares needs."""
    n, on, off = table.dimension, table.on, table.off
    zeros, ones = cube.zero_rows(n), cube.one_rows(n)
    for i, j in combinations(range(n), 2):
        high, low = 1 << n - 1 - i, 1 << n - 1 - j
        for step, start in ((high - low, zeros[i] & ones[j]), (high + low, zeros[i] & zeros[j])):
            if (rises := on >> step & off & start) and (falls := off >> step & on & start):
                return _quartet(cube.first(rises), cube.first(falls), step)
    return None


def boundary(table: TruthTable) -> Boundary | Proof:
    """Test 2 on a full, non-constant table that passed test 1."""
    n, on = table.dimension, table.on
    zeros, steps = cube.zero_rows(n), [1 << n - 1 - i for i in range(n)]
    signs, strength, flips = [0] * n, [0] * n, 0
    inner = cube.everything(n)  # the rows where the inputs that do not matter are 0
    turns = [0] * n  # for each input, a row that it turns on
    for i, (zero, step) in enumerate(zip(zeros, steps, strict=True)):
        low, high = on & zero, on >> step & zero
        if low == high:
            inner &= zero
            continue
        signs[i], strength[i] = 1, (changed := low ^ high).bit_count()
        turns[i] = changed.bit_length() - 1 ^ flips
        if low & changed:  # negate the input, so that every input favours firing
            on, signs[i], flips = high | low << step, -1, flips | step
            turns[i] |= step
    ranked = sorted([i for i in range(n) if signs[i]], key=strength.__getitem__, reverse=True)

    # A row is on the boundary unless a neighbour in the order of strength implies it.
    off, last = on ^ cube.everything(n), ranked[-1]
    implied = (on & zeros[last]) << steps[last] | off >> steps[last] & zeros[last]
    groups, witnesses = [[ranked[0]]], [turns[last] ^ flips, turns[last] ^ flips ^ steps[last]]
    for i, j in pairwise(ranked):
        step, weaker = steps[i] - steps[j], zeros[i] & zeros[j] ^ zeros[i]  # x_i = 0 and x_j = 1
        before, after = on & weaker, (on >> step if step > 0 else on << -step) & weaker
        if before == after:
            groups[-1].append(j)
        else:
            changed = before ^ after
            rise = (changed & after).bit_length() - 1
            if falls := changed & before:
                return _quartet(rise, cube.first(falls), step, flips)
            groups.append([j])
            witnesses += (rise, rise + step)  # these two rows keep the weights in order
        implied |= (before << step if step > 0 else before >> -step) | weaker ^ after

    rows = np.concatenate((cube.members(inner & implied ^ inner), witnesses))
    masks = np.array([sum(steps[i] for i in group) for group in groups])
    counts = np.bitwise_count(rows[:, None] & masks)
    strengths = [strength[group[0]] for group in groups]
    return Boundary(signs, groups, strengths, rows, counts, cube.unpack(on, 1 << n)[rows])


def _quartet(rise: int, fall: int, step: int, flips: int = 0) -> Proof:
    """The same move turns one row on and another off."""
    rows = rise ^ flips, rise + step ^ flips, fall ^ flips, fall + step ^ flips
    return Proof(dict.fromkeys(sorted(rows), 1))
