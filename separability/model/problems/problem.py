"""The interface that every kind of problem implements."""

from typing import Literal, Protocol

import numpy as np

from separability.arithmetic.numbers import Array, Number
from separability.model.problems.caveats import Caveats
from separability.model.problems.points import Points
from separability.support import limits


class Problem(Protocol):
    """Rows on which a neuron must fire, and rows on which it must not.

    This protocol is for type annotations. `TruthTable` and `Points` implement it, and
    ``len(problem)`` counts the rows that have an output. The solver and the checker dispatch on the
    class with `singledispatch`, so they refuse a class that is not registered there.

    Parameters
    ----------
    *args, **kwargs
        Unused, since a protocol cannot be instantiated.

    Attributes
    ----------
    name : str
        The name of the output or of the firing class.
    dimension : int
        The number of inputs.
    inputs : tuple of str
        The names of the inputs.
    positives : int
        The number of rows on which the neuron must fire.
    sides : tuple of str
        The names of the silent class (empty for "the rest") and of the firing class.
    rows : ndarray of int
        The numbers of the rows that have an output, in order.
    points : Points
        Those rows as labelled points.
    is_full : bool
        Whether every possible row has an output.

    Examples
    --------
    >>> import separability as sep
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    >>> problem: sep.Problem = sep.Points(X, y)
    >>> len(problem), problem.dimension, problem.positives
    (4, 2, 2)
    """

    name: str
    inputs: tuple[str, ...]
    caveats: Caveats

    @property
    def kind(self) -> str:
        """The name of this kind of problem in the catalogues' keys."""

    @property
    def dimension(self) -> int: ...

    @property
    def sides(self) -> tuple[str, str]:
        """The names of the silent class (empty for "the rest"), and of the firing one."""

    @property
    def is_boolean(self) -> bool:
        """Whether it is a Boolean function, whose rows are corners of a cube and named by bits."""

    @property
    def levels(self) -> tuple[int, int]:
        """The values that stand for false and true in a Boolean function's inputs."""

    @property
    def is_full(self) -> bool:
        """Whether every possible row has an output."""

    @property
    def noun(self) -> Literal["row", "line"]:
        """The word that goes before a `row_name` in messages."""

    @property
    def positives(self) -> int: ...

    @property
    def rows(self) -> Array:
        """The numbers of the rows that have an output, in order."""

    @property
    def points(self) -> Points:
        """The rows that have an output, as points indexed from 0."""

    def __len__(self) -> int: ...
    def __hash__(self) -> int: ...
    def take(self, rows: Array) -> Points:
        """Select some rows as labelled points.

        Parameters
        ----------
        rows : ndarray of int
            The numbers of rows that have an output.

        Returns
        -------
        Points
            Those rows, in the order given.
        """

    def label(self, row: int) -> bool | None:
        """Say whether the neuron must fire on a row.

        Parameters
        ----------
        row : int
            The row's number, counted from 0.

        Returns
        -------
        bool or None
            The row's output, or None for a don't-care or a row that is not there.
        """

    def point(self, row: int) -> tuple[Number, ...]:
        """Give the exact values of a row's inputs.

        Parameters
        ----------
        row : int
            The row's number, counted from 0.

        Returns
        -------
        tuple of int or Fraction
            One value for each input.
        """

    def row_name(self, row: int) -> str:
        """Name a row as reports and messages do.

        Parameters
        ----------
        row : int
            The row's number, counted from 0.

        Returns
        -------
        str
            Its bits in a truth table, its line in a file, or else its number.
        """


def unregistered_kind(problem: object) -> TypeError:
    """The error for a kind of problem that a `singledispatch` function has no case for."""
    return TypeError(f"nothing is registered here for a problem of class {type(problem).__name__}")


def lists_every_row(problem: Problem) -> bool:
    """Whether the problem is a whole truth table, and so no sample.

    Its inputs may take any two values, such as ±1, beside a constant bias.
    """
    if problem.is_full or problem.dimension > limits.TABLE_INPUTS:
        return problem.is_full
    rows = len(problem)
    if rows.bit_count() != 1 or problem.dimension > rows.bit_length() + 1:
        return False
    x = problem.points.matrix.values
    bits = (x != x[0])[:, (x != x[0]).any(axis=0)]
    two_valued = ((x == x.min(axis=0)) | (x == x.max(axis=0))).all()
    return bool(two_valued) and 2 ** bits.shape[1] == rows == len(np.unique(bits, axis=0))
