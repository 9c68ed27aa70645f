"""A Boolean function of any width, whose rows are listed only when something needs them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from math import ceil, gcd
from typing import Any, Literal

import numpy as np

from separability.arithmetic import bitsets
from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array
from separability.model.boolean.decision_diagram import Diagram, diagrams_of
from separability.model.boolean.formula import Formula, Values
from separability.model.neuron import Neuron
from separability.model.problems.caveats import NO_CAVEATS
from separability.model.problems.points import Points
from separability.model.problems.table import TruthTable
from separability.support import limits
from separability.support.errors import InputError
from separability.support.showing import Displayable

LISTED = 20  # inputs, up to which what is read or typed becomes a table
NARROW = 16  # inputs in use, up to which a table of them is quicker than a diagram
_NAMED_BY_BITS = 32  # inputs; a longer string of bits is hard to read


class Symbolic(Displayable):
    """A Boolean function given by formulas, so that its rows need not be listed.

    It fires where `on` is true, and must not where `off` is, or else on all other rows. Its rows
    are numbered as a truth table's. `kind` is "vote" for a voting rule.
    """

    noun: Literal["row"] = "row"
    is_boolean, levels = True, (0, 1)
    sides = ("0", "1")
    caveats = NO_CAVEATS

    def __init__(
        self,
        inputs: tuple[str, ...],
        on: Formula,
        off: Formula | None = None,
        name: str = "",
        kind: str = "table",
    ) -> None:
        limits.check_width(len(inputs))
        self.inputs, self.on, self.off, self.name, self.kind = inputs, on, off, name, kind
        self.dimension, self.is_full = len(inputs), off is None

    def __repr__(self) -> str:
        return f"<Function of {self.dimension:,} inputs>"

    def __getstate__(self) -> dict[str, Any]:
        """Pickle without the cached BDDs and table, so that a worker's reply stays small."""
        return {key: value for key, value in vars(self).items() if key not in ("diagrams", "table")}

    @cached_property
    def used(self) -> list[int]:
        """The indices of the inputs that the formulas read, in the order of first appearance."""
        return list(dict.fromkeys(place for leaf in self.leaves() for place, _ in leaf.votes))

    def leaves(self) -> Iterator[Formula]:
        """The inputs and weighted votes in both formulas."""
        yield from self.on.leaves()
        yield from () if self.off is None else self.off.leaves()

    @cached_property
    def diagrams(self) -> tuple[Diagram, Diagram]:
        """The BDDs of the rows that fire, and of those that must not."""
        return diagrams_of(self.on, self.off, self.used)

    @property
    def own_neuron(self) -> Neuron | None:
        """The neuron in lowest terms if the function is a single weighted vote, or else None."""
        if self.on.kind != "vote" or not self.is_full:
            return None
        votes = dict(self.on.weights)
        common = gcd(*votes.values()) or 1
        weights = [votes.get(place, 0) // common for place in range(self.dimension)]
        return Neuron(weights, ceil(Fraction(self.on.quota, common)) - Fraction(1, 2))

    def on_inputs(self, places: Sequence[int]) -> TruthTable:
        """The truth table on the inputs at these indices, which include all that are read."""
        columns = dict(zip(places, bitsets.one_rows(len(places)), strict=True))

        def vote(weights: dict[int, int], quota: int) -> int:
            return bitsets.at_least([weights.get(place, 0) for place in places], quota)

        values, every = Values(-1, columns.__getitem__, vote), bitsets.everything(len(places))
        off = None if self.off is None else self.off.value(values) & every
        names = [self.inputs[place] for place in places]
        table = TruthTable.of(len(places), self.on.value(values) & every, off, names, self.name)
        table.caveats = self.caveats
        return table

    @cached_property
    def table(self) -> TruthTable:
        """The whole truth table, or an error if there are too many inputs to list it."""
        if self.dimension > limits.TABLE_INPUTS:
            raise InputError(
                f"this needs the rows listed, and {self.dimension:,} inputs have too many; "
                "at any width you can solve, verify, explain the verdict and minimise the weights"
            )
        return self.on_inputs(range(self.dimension))

    def __bool__(self) -> bool:
        return True

    def __len__(self) -> int:
        return len(self.table)

    @property
    def positives(self) -> int:
        return self.table.positives

    @property
    def rows(self) -> Array:
        return self.table.rows

    @property
    def points(self) -> Points:
        return self.table.points

    def take(self, rows: Array) -> Points:
        x = np.array([self.point(row) for row in rows.tolist()], np.uint8).reshape(len(rows), -1)
        fires = np.array([self.label(row) for row in rows.tolist()], bool)
        return Points.of(Matrix(x), fires, self.inputs)

    def label(self, row: int) -> bool | None:
        if not 0 <= row < 1 << self.dimension:
            return None
        x = self.point(row)

        def vote(weights: dict[int, int], quota: int) -> int:
            return int(sum(w * x[place] for place, w in weights.items()) >= quota)

        values = Values(1, x.__getitem__, vote)  # only the lowest bit counts
        if self.on.value(values) & 1:
            return True
        return False if self.off is None or self.off.value(values) & 1 else None

    def point(self, row: int) -> tuple[int, ...]:
        return tuple(map(int, f"{row:0{self.dimension}b}")) if self.dimension else ()

    def row_name(self, row: int) -> str:
        """The row's bits; or for a long row, the set of its inputs that are 1."""
        if self.dimension <= _NAMED_BY_BITS:
            return f"{row:0{self.dimension}b}"
        return f"{{{names_of_ones(self.inputs, self.point(row))}}}"


def row_number(bits: Iterable[int]) -> int:
    """The number of the row with these input bits, the first being the highest."""
    return int("".join(map(str, bits)) or "0", 2)


def names_of_ones(inputs: Sequence[str], point: Sequence[Any]) -> str:
    """List the names of the inputs that are 1 at the point."""
    return in_runs([name for name, bit in zip(inputs, point, strict=True) if bit])


def in_runs(names: Sequence[str]) -> str:
    """Join names with commas, and shorten a run such as x1, x2, x3, x4 to `x1..x4`."""

    def run(pair: tuple[int, str]) -> object:
        match = re.fullmatch(r"(.*?)([0-9]{1,9})", pair[1])
        return (match[1], int(match[2]) - pair[0]) if match else pair

    runs = ([name for _, name in group] for _, group in groupby(enumerate(names), run))
    return ", ".join(
        f"{each[0]}..{each[-1]}" if len(each) > 3 else ", ".join(each) for each in runs
    )
