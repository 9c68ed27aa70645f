"""Two quick tests that every separable table passes, done with shifts and masks.

1. Unateness: no input may turn the output on in one row and off in another.
2. Comparability: of any two inputs, one must be at least as strong as the other in every row.

A failure is a proof on four rows. A full table that passes is settled by its boundary rows. These
are 1- and 2-monotonicity, in Muroga, Threshold Logic and Its Applications (1971).

A *move* adds `step` to a row's number, so shifting a set of rows right by `step` gives the rows
from which the move leads into that set.
"""

from dataclasses import dataclass
from itertools import combinations, zip_longest

import numpy as np
lazy from gmpy2 import mpz

from separability.arithmetic import bitsets
from separability.arithmetic.numbers import Array
from separability.model.problems.table import TruthTable
from separability.model.proof import Proof

LARGE = 14  # inputs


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
    firing: int  # the rows that fire come first

    @property
    def fires(self) -> Array:
        return np.arange(len(self.rows)) < self.firing

    def weights(self, shared: list[int]) -> tuple[list[int], int]:
        """Each input's weight from its group's, and how far that moves the threshold."""
        weights = [0] * len(self.signs)
        for group, weight in zip(self.groups, shared, strict=True):
            for i in group:
                weights[i] = self.signs[i] * weight
        return weights, sum(w for w in weights if w < 0)


def _sets(table: TruthTable) -> tuple[int, int, tuple[int, ...]]:
    """The on-set, the off-set and each input's zero rows; in GMP's faster integers if large."""
    if table.dimension < LARGE:
        return table.on, table.off, bitsets.zero_rows(table.dimension)

    return mpz(table.on), mpz(table.off), bitsets.zero_rows(table.dimension, mpz)


def binate_input_proof(table: TruthTable) -> Proof | None:
    """A four-row proof if the table is not unate: some input turns it both on and off."""
    (on, off, zeros), step = _sets(table), 1 << table.dimension
    for zero in zeros:
        step >>= 1
        if (rises := (on >> step) & off & zero) and (falls := (off >> step) & on & zero):
            return _quartet(bitsets.first(rises), bitsets.first(falls), step)
    return None


def incomparable_pair_proof(table: TruthTable) -> Proof | None:
    """A four-row proof if two inputs are incomparable. It tests every pair, as don't-cares need."""
    n, (on, off, zeros) = table.dimension, _sets(table)
    ones = [zero << 2 ** (n - 1 - i) for i, zero in enumerate(zeros)]
    for i, j in combinations(range(n), 2):
        high, low = 2 ** (n - 1 - i), 2 ** (n - 1 - j)
        for step, start in ((high - low, zeros[i] & ones[j]), (high + low, zeros[i] & zeros[j])):
            if (rises := (on >> step) & off & start) and (falls := (off >> step) & on & start):
                return _quartet(bitsets.first(rises), bitsets.first(falls), step)
    return None


def boundary(table: TruthTable) -> Boundary | Proof:
    """The boundary of a full, non-constant table if it is 2-monotonic, or else a four-row proof.

    Counting the rows that fire tells which way each input must push, and how hard (the
    parameters of Chow, 1961). Then only neighbours in that order need comparing.
    """
    n, (on, off, zeros) = table.dimension, _sets(table)
    steps, everything, total = [1 << (n - 1 - i) for i in range(n)], on | off, on.bit_count()
    # Phase 1: which way each input pushes, and how hard.
    signs, strength, flips = [1] * n, [0] * n, 0
    implied = 0  # the rows that follow from a neighbour
    for i, zero in enumerate(zeros):
        low, step = on & zero, steps[i]
        strength[i] = abs(chow := total - 2 * low.bit_count())
        if chow < 0:  # negate the input, so that every input favours firing
            on, signs[i], flips = ((on ^ low) >> step) | (low << step), -1, flips | step
        elif not chow:
            if changed := low ^ ((on ^ low) >> step):
                return _quartet(
                    bitsets.first(changed & ~low), bitsets.first(changed & low), step, flips
                )
            signs[i], implied = 0, implied | (zero << step)
    ranked = sorted([i for i in range(n) if signs[i]], key=strength.__getitem__, reverse=True)

    # Phase 2: each move goes up the order, to the next stronger input or onto the weakest.
    groups, turned_off, turned_on = [[ranked[0]]], [], []
    for stronger, weaker in zip_longest(ranked, ranked[1:]):
        step, start = steps[stronger], zeros[stronger]  # `start`: the rows that can make the move
        if weaker is not None:
            step, start = step - steps[weaker], bitsets.without(start, zeros[weaker])
        fire_before, fire_after = on & start, _shifted(on, -step) & start
        changed = fire_before ^ fire_after
        if falls := changed & fire_before:
            return _quartet(bitsets.first(changed ^ falls), bitsets.first(falls), step, flips)
        if changed:  # one pair of rows that the move changes keeps the two weights in order
            turned_off.append(changed.bit_length() - 1)
            turned_on.append(turned_off[-1] + step)
        if weaker is not None and changed:
            groups.append([weaker])
        elif weaker is not None:
            groups[-1].append(weaker)
        # A row must fire if it is one move above a row that does, and likewise for resting.
        implied |= _shifted(fire_before, step) | (start ^ fire_after)

    # Phase 3: the rows that follow from no neighbour.
    rim = everything ^ implied
    yes, no = bitsets.members(rim & on), bitsets.members(bitsets.without(rim, on))
    rows = np.concatenate((turned_on, yes, no, turned_off))
    counts = np.bitwise_count(rows[:, None] & [sum([steps[i] for i in group]) for group in groups])
    strengths = [strength[group[0]] for group in groups]
    return Boundary(signs, groups, strengths, rows, counts, len(turned_on) + len(yes))


def _shifted(rows: int, step: int) -> int:
    """The set of rows with `step` added to each row's number."""
    return rows << step if step > 0 else rows >> -step


def _quartet(rise: int, fall: int, step: int, flips: int = 0) -> Proof:
    """The four-row proof that one move turns the row `rise` on and the row `fall` off.

    `flips` has the bits of the inputs that were negated, and are to be negated back.
    """
    rows = rise ^ flips, (rise + step) ^ flips, fall ^ flips, (fall + step) ^ flips
    return Proof(dict.fromkeys(sorted(rows), 1))
