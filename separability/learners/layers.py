"""The layers of a multilayer perceptron in floats, and the Adam optimiser that trains them."""

from itertools import pairwise

import numpy as np

from separability.arithmetic.numbers import Array
from separability.model.nonlinear.unit import ACTIVATIONS

_SPREAD = 1.5  # of a hidden unit's first sum, so that tanh starts past its straight part
_OUTPUT_SCALE = 0.1  # the outputs start near 1/2


class Layers:
    """The parameters of a multilayer perceptron, with its forward and backward passes.

    Every weight and bias lives in one flat array, so that an update is a few operations.
    """

    def __init__(self, sizes: list[int], rng: np.random.Generator) -> None:
        self.sizes = sizes
        self.parameters = rng.standard_normal(sum((a + 1) * b for a, b in pairwise(sizes)))
        self.gradient = np.zeros_like(self.parameters)
        self.layers, self._slopes = self._views(self.parameters), self._views(self.gradient)
        for weights, _ in self.layers:
            weights *= _SPREAD / np.sqrt(max(1, len(weights)))
        for part in self.layers[-1]:
            part *= _OUTPUT_SCALE

    def _views(self, flat: Array) -> list[tuple[Array, Array]]:
        """Each layer's weight matrix and bias vector, as views of the flat array."""
        views, at = [], 0
        for a, b in pairwise(self.sizes):
            block = flat[at : (at := at + (a + 1) * b)].reshape(a + 1, b)
            views.append((block[:-1], block[-1]))
        return views

    def forward(self, x: Array) -> list[Array]:
        """The inputs, each hidden layer's outputs, and the output sums z."""
        values = [x]
        for weights, biases in self.layers[:-1]:
            values.append(np.tanh(values[-1] @ weights + biases))
        weights, biases = self.layers[-1]
        return [*values, values[-1] @ weights + biases]

    def backward(self, values: list[Array], targets: Array) -> Array:
        """The gradient of `loss` by all the parameters, from the values that `forward` gave."""
        delta = (logistic(values[-1]) - targets) / len(targets)  # dL/dz = sigma(z) - y
        for k in reversed(range(len(self.layers))):
            np.dot(values[k].T, delta, out=self._slopes[k][0])  # dL/dW = a' delta
            np.add.reduce(delta, out=self._slopes[k][1])  # dL/db = delta
            if k:
                delta = delta @ self.layers[k][0].T * (1 - values[k] ** 2)  # tanh' = 1 - tanh^2
        return self.gradient


def logistic(z: Array) -> Array:
    return np.asarray(ACTIVATIONS["sigmoid"].in_floats(z))


def loss(z: Array, targets: Array) -> float:
    """Cross-entropy, summed over the outputs and averaged over the rows."""
    return float((np.logaddexp(0, z) - targets * z).sum()) / len(z)
