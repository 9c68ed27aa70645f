"""A problem's rows in other coordinates."""

from collections.abc import Callable
from copy import copy
from math import comb
from typing import Any, Self

import numpy as np

from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array, Number
from separability.model.problems.points import Dataset, Points
from separability.model.problems.problem import Problem

BELOW_ROUNDING = "undecided: the answer is lost in the rounding of the kernel; try a larger gamma"


class Recoded(Points):
    """A problem's rows in other coordinates, indexed from 0. They keep names and outputs."""

    def __init__(self, original: Problem, matrix: Matrix, inputs: tuple[str, ...]) -> None:
        """Row i of `matrix` stands for `original.rows[i]`, and keeps its label."""
        points = original.points
        self.matrix, self.inputs, self.fires, self.lines = (
            matrix,
            inputs,
            points.fires,
            points.lines,
        )
        self.name, self.sides, self.caveats = original.name, original.sides, original.caveats
        self.original, self.numbers = original, original.rows

    def row_name(self, row: int) -> str:
        return self.original.row_name(int(self.numbers[row]))


class Bipolar(Recoded):
    """A problem of bits with each 0 as -1."""

    def __init__(self, original: Problem) -> None:
        bits = original.points.matrix.values.astype(np.int8)
        super().__init__(original, Matrix(2 * bits - 1), original.inputs)
        self.is_boolean, self.levels = original.is_boolean, (-1, 1)


class Lifted(Recoded):
    """A problem in new features. `in_floats` works them out anywhere, for drawing.

    A whole family of features has a `description`: a sentence's key, and its values.
    """

    in_floats: Callable[[Array], Array]
    description: tuple[str, dict[str, Any]] | None = None

    def relabelled(self, original: Problem) -> Self:
        """The same features, for a problem that has the same rows and other labels."""
        twin = copy(self)
        Recoded.__init__(twin, original, self.matrix, self.inputs)
        twin.caveats = self.caveats
        return twin


class KernelLifted(Lifted):
    """A problem whose features are a kernel's values at its own rows, so the Gram matrix.

    Any neuron in the kernel's feature space acts on the rows as some neuron on these does.
    """

    gamma: Number
    degree: int | None = None  # of a polynomial kernel; the Gaussian one has none
    entry_error: Number = 0  # the most by which rounding has moved a value of the kernel

    @property
    def feature_dimension(self) -> int:
        """The dimension of the kernel's feature space, or the number of rows if that is less."""
        if self.degree is None:
            return len(self)
        return min(len(self), comb(self.original.dimension + self.degree, self.degree) - 1)

    @property
    def must_be_separable(self) -> bool:
        """Whether the kernel is Gaussian, and so separates any points that differ, as these do."""
        rows = zip(map(self.original.point, self.numbers.tolist()), self.fires, strict=True)
        labelled = set(rows)
        return self.degree is None and len(labelled) == len({point for point, _ in labelled})


class LiftedDataset(Dataset):
    """A data set in new features, whose one-vs-rest problems still know what those are."""

    def __init__(self, original: Dataset, lifted: Lifted) -> None:
        super().__init__(lifted.matrix, original.labels, lifted.inputs, original.lines)
        self.caveats, self.label_column = lifted.caveats, original.label_column
        self._lifted = lifted

    def against_rest(self, positive: object = None) -> Points:
        labelled, inputs = super().against_rest(positive), self._lifted.original.points
        original = Points.of(
            inputs.matrix, labelled.fires, inputs.inputs, labelled.sides, self.lines
        )
        return self._lifted.relabelled(original)


def free_dimension(problem: Problem) -> int:
    """The dimension that counts in Cover's theorem. A kernel's columns may span fewer than that."""
    return problem.feature_dimension if isinstance(problem, KernelLifted) else problem.dimension


def is_separable_by_chance(problem: Problem) -> bool:
    """Whether the rows are within Cover's capacity, where half of all labellings are separable."""
    return 0 < len(problem) <= 2 * (free_dimension(problem) + 1)
