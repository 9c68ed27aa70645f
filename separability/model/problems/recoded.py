"""A problem's rows in other coordinates."""

from collections.abc import Callable
from typing import Any

import numpy as np

from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array, Number
from separability.model.problems.points import Points
from separability.model.problems.problem import Problem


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


class KernelLifted(Lifted):
    """A problem whose features are a kernel's values at its own rows, so the Gram matrix.

    Any neuron in the kernel's feature space acts on the rows as some neuron on these does.
    """

    gamma: Number
    degree: int | None = None  # of a polynomial kernel; the Gaussian one has none
    entry_error: Number = 0  # the most by which rounding has moved a value of the kernel
