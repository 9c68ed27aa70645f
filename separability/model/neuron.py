"""One neuron: the evidence that a problem is separable."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import numpy as np

from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import (
    Array,
    Number,
    exact,
    fraction_text,
    over_common_denominator,
)
from separability.arithmetic.rows import Plane
from separability.arithmetic.signs import sides
from separability.arithmetic.sparse_matrix import matrix_of
from separability.model.convention import Convention, Tie
from separability.model.names import numbered
from separability.readers import frames
from separability.support.errors import InputError
from separability.support.validation import in_order

_SHOWN = 64  # weights that a repr writes out
_SHOWN_BITS = 256  # of the largest weight that it writes out


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Neuron:
    """A linear threshold unit, which fires when w.x > t.

    Its numbers are exact. The solver's neurons tie on no row; a learner's has its own `tie`.

    Parameters
    ----------
    weights : array-like of shape (n_features,)
        One weight for each input.
    threshold : number, optional
        The threshold t. Give either this or `bias`.
    tie : {"wrong", "fires", "silent"}, default "wrong"
        What a sum equal to the threshold does: it is wrong for either output, it fires, or it stays
        silent.
    bias : number, optional
        The bias b in w.x + b > 0, which is minus the threshold and scikit-learn's ``intercept_``.

    Attributes
    ----------
    weights : tuple of int or Fraction
        The exact weights.
    threshold, bias : Fraction
        The exact threshold, and its negative.
    inputs : tuple of str or None
        The names by which a data frame's columns are read.

    Raises
    ------
    InputError
        If both or neither of `threshold` and `bias` are given, or a value is not a finite number.

    Examples
    --------
    >>> import separability as sep
    >>> X = [[0, 1], [1, 1]]
    >>> sep.Neuron([1, 1], 1.5).predict(X).tolist()
    [False, True]
    >>> sep.Neuron([1, 1], bias=-1.5).threshold
    Fraction(3, 2)
    """

    weights: tuple[Number, ...]
    threshold: Fraction
    tie: Tie
    inputs: tuple[str, ...] | None = field(compare=False)  # by which a data frame is read

    def __init__(
        self,
        weights: Iterable[object],
        threshold: object = None,
        tie: Tie = "wrong",
        *,
        bias: object = None,
    ) -> None:
        if (threshold is None) == (bias is None):
            raise InputError(
                "give a threshold or a bias, as in Neuron([1, 1], 1.5) or Neuron([1, 1], bias=-1.5)"
            )
        object.__setattr__(self, "weights", tuple(map(exact, in_order(weights, "the weights"))))
        t = exact(threshold) if bias is None else -exact(bias)
        object.__setattr__(self, "threshold", t if isinstance(t, Fraction) else Fraction(t))
        object.__setattr__(self, "tie", tie if tie == "wrong" else Convention(tie).tie)
        object.__setattr__(self, "inputs", None)

    @property
    def bias(self) -> Fraction:
        """The bias b, in the form w.x + b > 0. It is minus the threshold."""
        return -self.threshold

    def named(self, inputs: tuple[str, ...]) -> Neuron:
        """The same neuron, knowing the names of its inputs.

        Parameters
        ----------
        inputs : tuple of str
            A name for each weight, in order.

        Returns
        -------
        Neuron
            A copy that reads a data frame by these names.
        """
        twin = object.__new__(Neuron)
        for name in ("weights", "threshold", "tie"):
            object.__setattr__(twin, name, getattr(self, name))
        object.__setattr__(twin, "inputs", inputs)
        return twin

    def __repr__(self) -> str:
        if len(self.weights) > _SHOWN or max(map(abs, self.plane)).bit_length() > _SHOWN_BITS:
            return f"<Neuron of {len(self.weights):,} weights>"
        weights = ", ".join(map(fraction_text, self.weights))
        tie = "" if self.tie == "wrong" else f", tie={self.tie!r}"
        return f"Neuron(weights=({weights}), threshold={fraction_text(self.threshold)}{tie})"

    def fed(self, convention: Convention) -> Neuron:
        """The equivalent neuron for inputs coded as the convention says, instead of 0 and 1.

        Parameters
        ----------
        convention : Convention
            The convention that says how the inputs are coded.

        Returns
        -------
        Neuron
            A neuron with the same weights, and the threshold for that coding.
        """
        return Neuron(
            self.weights, convention.fed_threshold(self.weights, self.threshold), self.tie
        )

    @property
    def plane(self) -> Plane:
        """The hyperplane, as integers p such that p . (x, 1) has the sign of w.x - t."""
        if set(map(type, self.weights)) <= {int}:  # as the solver's are, and there may be millions
            scale = self.threshold.denominator
            return [*(w.numerator * scale for w in self.weights), -self.threshold.numerator]
        plane = over_common_denominator((*self.weights, self.threshold))[:-1]
        plane[-1] = -plane[-1]
        return plane

    def total(self, point: Iterable[Number]) -> Number:
        """The weighted sum at one point.

        Parameters
        ----------
        point : iterable of int or Fraction
            One value for each input.

        Returns
        -------
        int or Fraction
            The sum w.x, without the threshold or the bias.
        """
        return sum(w * x for w, x in zip(self.weights, point, strict=True) if w and x)

    def predict(self, X: Any) -> Array:
        """Say exactly whether the neuron fires on each row of X.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            The rows. A data frame is read by the names of its columns.

        Returns
        -------
        ndarray of bool, of shape (n_samples,)
            True where it fires. A tie gives True only if `tie` is "fires".

        Raises
        ------
        InputError
            If X has the wrong number of columns.
        """
        signs = sides(rows_of(X, self.inputs or numbered(len(self.weights))), self.plane)
        return signs >= 0 if self.tie == "fires" else signs > 0


def quota(neuron: Neuron) -> int:
    """The least sum that fires, of a neuron whose weights are whole."""
    return int(neuron.threshold // 1) + 1


def rows_of(X: Any, inputs: tuple[str, ...]) -> Matrix:
    """X as rows of these inputs. A problem stands for its rows, and a flat list for one point."""
    X, width = frames.to_matrix_for(X, inputs) if frames.is_frame(X) else X, len(inputs)
    matrix = matrix_of(X.points.matrix if hasattr(X, "row_name") else X)
    if not len(matrix):
        return Matrix(np.zeros((0, width)))
    if matrix.width == 1 and len(matrix) == width != 1 and np.ndim(X) == 1:
        matrix = Matrix.of([list(X)])
    if matrix.width != width:
        raise InputError(f"X has {matrix.width} columns, but there are {width} inputs")
    return matrix
