"""Labelled points."""

from copy import copy
from typing import Any, Literal

import numpy as np

from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array, Number
from separability.arithmetic.sparse_matrix import SparseMatrix, matrix_of
from separability.model.names import input_names, numbered
from separability.model.problems.caveats import NO_CAVEATS
from separability.model.problems.labels import Labels
from separability.readers import frames
from separability.support.errors import InputError
from separability.support.showing import Displayable

COPIED_CELLS = 2**16  # a larger array is not copied, since that can take longer than the verdict


class Dataset:
    """Labelled points in any number of classes.

    Give it to `multiclass`, or make a two-class problem with `against_rest` or `pair`.

    Parameters
    ----------
    X : array-like, sparse matrix or data frame
        The rows, of shape (n_samples, n_features).
    y : array-like or str
        A label for each row of X, or the name of the data frame's column that holds them.
    inputs : sequence of str, optional
        The names of the inputs. The default is a data frame's own, or else x1, x2, and so on.
    lines : ndarray of int, optional
        The line of each row in the file that it came from.

    Attributes
    ----------
    classes : tuple of str
        The names of the classes.
    inputs : tuple of str
        The names of the inputs.

    Raises
    ------
    InputError
        If X has a missing or non-numeric value, or X and y differ in length.

    Examples
    --------
    >>> import separability as sep
    >>> X, y = [[0, 0], [1, 2.5], [4, 1]], ["cat", "dog", "hen"]
    >>> data = sep.Dataset(X, y)
    >>> data.classes
    ('cat', 'dog', 'hen')
    >>> sep.solve(data.against_rest("dog")).separable
    True
    """

    caveats = NO_CAVEATS
    label_column = ""  # its name in the file, or its number there if it has none

    def __init__(self, X: Any, y: Any, inputs: Any = None, lines: Array | None = None) -> None:
        if frames.is_frame(X):
            X, y = frames.without_label(X, y)
            X, names = frames.to_matrix(X)
            inputs = names if inputs is None else inputs
        self.matrix, self.labels, self.lines = matrix_of(X), Labels.of(y), lines
        if not isinstance(X, Matrix) and len(self.matrix) * self.matrix.width <= COPIED_CELLS:
            self.matrix = self.matrix.copy()
        if len(self.labels.codes) != len(self.matrix):
            raise InputError(
                f"X has {len(self.matrix):,} rows, but y has {len(self.labels.codes):,} labels"
            )
        self.inputs = input_names(inputs, self.matrix.width)

    @property
    def classes(self) -> tuple[str, ...]:
        return self.labels.names

    def against_rest(self, positive: object = None) -> Points:
        """The one-vs-rest problem in which the `positive` class fires.

        Parameters
        ----------
        positive : object, optional
            The class on which the neuron should fire, against all the others. Of two classes, the
            default is the one that means yes, or else the later one. More classes need it.

        Returns
        -------
        Points
            All the rows, in two classes.

        Raises
        ------
        InputError
            If there is no such class, or none is named among more than two.
        """
        names = self.classes
        index = self.labels.default_positive() if positive is None else self.labels.index(positive)
        others = [name for i, name in enumerate(names) if i != index]
        sides = (others[0] if len(others) == 1 else "", "".join(names[index : index + 1]))
        points = Points.of(self.matrix, self.labels.codes == index, self.inputs, sides, self.lines)
        points.caveats = self.caveats
        if len(values := self.labels.values) == 2:
            points.labels = (values[1 - index], values[index])
        return points

    def pair(self, positive: object, negative: object) -> Points:
        """The one-vs-one problem, on the rows of those two classes alone.

        Parameters
        ----------
        positive : object
            The class on which the neuron should fire.
        negative : object
            The class on which it should stay silent.

        Returns
        -------
        Points
            The rows of the two classes.

        Raises
        ------
        InputError
            If either is not a class.
        """
        a, b = self.labels.index(positive), self.labels.index(negative)
        rows = np.flatnonzero((self.labels.codes == a) | (self.labels.codes == b))
        points = self.against_rest(positive).take(rows)
        points.sides, points.caveats = (self.classes[b], self.classes[a]), self.caveats
        return points


class Points(Displayable):
    """Labelled points in two classes, as a problem that any question accepts.

    Use it to choose the positive class, to name the inputs, or to pass X and y as one argument. An
    array of more than ``2**20`` entries is not copied.

    Parameters
    ----------
    X : array-like, sparse matrix or data frame
        The rows, of shape (n_samples, n_features).
    y : array-like or str
        A label for each row of X, or the name of the data frame's column that holds them.
    positive : object, optional
        The class on which the neuron should fire, against all the others. Of two classes, the
        default is the one that means yes, or else the later one. More classes need it.
    inputs : sequence of str, optional
        The names of the inputs. The default is a data frame's own, or else x1, x2, and so on.

    Attributes
    ----------
    dimension : int
        The number of inputs.
    inputs : tuple of str
        The names of the inputs.
    positives : int
        The number of rows on which the neuron must fire.
    fires : ndarray of bool
        Whether each row is in the positive class.
    sides : tuple of str
        The names of the silent class (empty for "the rest") and of the firing class.

    Raises
    ------
    InputError
        If X has a missing or non-numeric value, X and y differ in length, or there are more than
        two classes and `positive` does not name one.

    Examples
    --------
    >>> import separability as sep
    >>> X, y = [[0, 0], [1, 2.5], [4, 1]], ["cat", "dog", "hen"]
    >>> points = sep.Points(X, y, positive="dog")
    >>> points.fires.tolist()
    [False, True, False]
    >>> sep.solve(points).separable
    True
    """

    matrix: Matrix
    fires: Array
    inputs: tuple[str, ...]
    sides: tuple[str, str]  # the silent class (empty for "the rest"), and the firing one
    name: str  # of the firing class, or of the output
    lines: Array | None
    is_boolean, levels = False, (0, 1)  # a table's rows, recoded, say otherwise
    caveats = NO_CAVEATS
    labels: tuple[object, object] = (False, True)  # the caller's own, for silent and for firing
    kind, is_full = "points", False

    def __init__(self, X: Any, y: Any, positive: object = None, inputs: Any = None) -> None:
        if positive is not None and not isinstance(y, str):  # so even 0.9 is meant as a class
            y = Labels.of(y, verbatim=True)
        vars(self).update(vars(Dataset(X, y, inputs).against_rest(positive)))

    @classmethod
    def of(
        cls,
        matrix: Matrix,
        fires: Array,
        inputs: tuple[str, ...] | None = None,
        sides: tuple[str, str] = ("0", "1"),
        lines: Array | None = None,
    ) -> Points:
        """Build points from parts that are already checked.

        Parameters
        ----------
        matrix : Matrix
            The rows, in the library's exact matrix type.
        fires : ndarray of bool
            Whether each row must fire.
        inputs : tuple of str, optional
            The names of the inputs, by default x1, x2, and so on.
        sides : tuple of str, default ("0", "1")
            The names of the silent class and of the firing class.
        lines : ndarray of int, optional
            The line of each row in the file that it came from.

        Returns
        -------
        Points
            The points, which share these parts.
        """
        self = cls.__new__(cls)
        self.matrix, self.fires, self.sides, self.lines = matrix, fires, sides, lines
        self.inputs, self.name = inputs or numbered(matrix.width), sides[1]
        return self

    def __len__(self) -> int:
        return len(self.fires)

    def __repr__(self) -> str:
        sizes = f"{len(self):,} rows of {self.dimension}, {self.fires.sum():,} positive"
        return f"<Points{self.caveats}: {sizes}>"

    @property
    def dimension(self) -> int:
        return self.matrix.width

    @property
    def noun(self) -> Literal["row", "line"]:
        return "row" if self.lines is None else "line"

    @property
    def positives(self) -> int:
        return int(np.count_nonzero(self.fires))

    @property
    def rows(self) -> Array:
        return np.arange(len(self))

    @property
    def points(self) -> Points:
        return self

    def label(self, row: int) -> bool | None:
        """Say whether the neuron must fire on a row.

        Parameters
        ----------
        row : int
            The row's number, counted from 0.

        Returns
        -------
        bool or None
            The row's output, or None for a row that is not there.
        """
        return bool(self.fires[row]) if 0 <= row < len(self) else None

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
        return self.matrix.row(row)

    def row_name(self, row: int) -> str:
        """Name a row as reports and messages do.

        Parameters
        ----------
        row : int
            The row's number, counted from 0.

        Returns
        -------
        str
            Its line in the file that it came from, or else its number.
        """
        return str(row if self.lines is None else self.lines[row])

    def take(self, rows: Array) -> Points:
        """Select some rows as labelled points.

        Parameters
        ----------
        rows : ndarray of int
            The indices of the rows.

        Returns
        -------
        Points
            Those rows, in the order given.
        """
        lines = None if self.lines is None else self.lines[rows]
        return Points.of(self.matrix.take(rows), self.fires[rows], self.inputs, self.sides, lines)

    def select(self, columns: Array) -> Points:
        """The same points with only these columns.

        Parameters
        ----------
        columns : array-like of int
            The indices of the columns to keep.

        Returns
        -------
        Points
            Every row, with those inputs in the order given.
        """
        inputs = tuple(self.inputs[j] for j in columns)
        return Points.of(self.matrix.select(columns), self.fires, inputs, self.sides, self.lines)

    def sparse(self) -> Points:
        """The same points in a sparse matrix.

        Their matrix must have true signs, or be sparse already.

        Returns
        -------
        Points
            The points in sparse storage.
        """
        matrix = SparseMatrix(self.matrix.sparse_entries(), self.matrix.source)
        twin = copy(self)
        twin.matrix = matrix
        return twin

    def filled(self) -> Points:
        """The same points in a dense matrix.

        Returns
        -------
        Points
            The points in dense storage.
        """
        matrix = Matrix(self.matrix.values, self.matrix.source)
        return Points.of(matrix, self.fires, self.inputs, self.sides, self.lines)


def detached[P](problem: P) -> P:
    """The problem, safe from later changes to a large array, which `Points` does not copy.

    A result that works anything out after its call has returned must keep this instead.
    """
    if isinstance(problem, Points | Dataset):
        problem = copy(problem)
        problem.matrix = problem.matrix.copy()
    return problem
