"""What every result that holds one neuron offers."""

from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np

from separability.arithmetic.numbers import Array, Number
from separability.model.neuron import Neuron
from separability.model.problems.problem import Problem
from separability.support.errors import InputError
from separability.support.showing import Displayable


class WithNeuron(Displayable):
    """A mixin for a result with a `problem` and a `neuron`, which is None if there is none."""

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def problem(self) -> Problem: ...
        @property
        def neuron(self) -> Neuron | None: ...

    @property
    def weights(self) -> tuple[Number, ...] | None:
        """The neuron's exact weights, one for each input."""
        return self.neuron.weights if self.neuron else None

    @property
    def threshold(self) -> Fraction | None:
        """The threshold t: the neuron fires when w.x > t."""
        return self.neuron.threshold if self.neuron else None

    @property
    def bias(self) -> Fraction | None:
        """The bias b, which is minus the threshold: the neuron fires when w.x + b > 0."""
        return self.neuron.bias if self.neuron else None

    def predict(self, X: Any) -> Array:
        """Classify the rows of X exactly with the result's neuron.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            The rows. A data frame is read by the names of its columns.

        Returns
        -------
        ndarray of shape (n_samples,)
            The class of each row, with the labels that y had, or else True and False.

        Raises
        ------
        InputError
            If the result has no neuron, or X has the wrong number of columns.
        """
        if self.neuron is None:
            raise InputError(
                "the problem is not separable, so there is no neuron to predict with; "
                "fewest_errors(X, y) gives the best one"
            )
        return as_labels(self.problem, self.neuron.predict(X))

    def score(self, X: Any, y: Any) -> float:
        """Find the accuracy of `predict`.

        Parameters
        ----------
        X : array-like, shape (n_rows, n_inputs)
            The rows to classify.
        y : array-like, shape (n_rows,)
            Their true labels.

        Returns
        -------
        float
            The share of the rows that are classified rightly.
        """
        predicted, y = self.predict(X), np.ravel(np.asarray(y, object))
        if len(y) != len(predicted):
            raise InputError(f"X has {len(predicted):,} rows, but y has {len(y):,} labels")
        return float(np.mean(predicted == y))


def as_labels(problem: Problem | None, fires: Array) -> Array:
    """The caller's own label for each row, by whether it fires."""
    labels = getattr(problem, "labels", (False, True))
    kind = None if type(labels[0]) is type(labels[1]) else object
    return np.asarray(np.array(labels, kind)[fires.astype(np.intp)])
