"""The layers of a multilayer perceptron in floats, and the Adam optimiser that trains them."""

from itertools import pairwise

import numpy as np

from separability.arithmetic.numbers import Array
from separability.model.nonlinear.unit import ACTIVATIONS

_SPREAD = 1.5  # of a hidden unit's first sum, so that tanh starts past its straight part
_OUTPUT_SCALE = 0.1  # the outputs start near 1/2
# Adam's memories are shorter than the paper's, since runs here are short.
MEAN_DECAY, SQUARE_DECAY, _EPSILON = 0.85, 0.97, 1e-9


class Layers:
    """The parameters of a multilayer perceptron, with its forward and backward passes.

    Every weight and bias lives in one flat array, so that an update is a few operations. With a
    `batch` of several networks, every array has a leading axis for them, and they train at once.
    A hidden unit gives tanh(`slope` * z), which nears a step as the slope grows.
    """

    def __init__(
        self,
        sizes: list[int],
        rng: np.random.Generator,
        batch: tuple[int, ...] = (),
        dtype: type[np.floating] = np.float64,
    ) -> None:
        self.sizes, self.slope = sizes, 1.0
        count = sum((a + 1) * b for a, b in pairwise(sizes))
        self.parameters = rng.standard_normal((*batch, count)).astype(dtype, copy=False)
        self.gradient = np.zeros_like(self.parameters)
        self.layers, self._partials = self._views(self.parameters), self._views(self.gradient)
        for weights, _ in self.layers:
            weights *= _SPREAD / np.sqrt(max(1, weights.shape[-2]))
        for part in self.layers[-1]:
            part *= _OUTPUT_SCALE

    def _views(self, flat: Array) -> list[tuple[Array, Array]]:
        """Each layer's weights and biases, as views of the flat array.

        In a batch, each network's biases are a matrix of one row, so that they broadcast.
        """
        views, at, batch = [], 0, flat.shape[:-1]
        for a, b in pairwise(self.sizes):
            block = flat[..., at : (at := at + (a + 1) * b)].reshape(*batch, a + 1, b)
            views.append((block[..., :-1, :], block[..., -1:, :] if batch else block[-1]))
        return views

    def forward(self, x: Array) -> list[Array]:
        """The inputs, each hidden layer's outputs, and the output sums z."""
        values = [x]
        for weights, biases in self.layers[:-1]:
            if self.slope != 1:
                weights, biases = self.slope * weights, self.slope * biases
            sums = _product(values[-1], weights)
            sums += biases
            values.append(np.tanh(sums, out=sums))
        weights, biases = self.layers[-1]
        return [*values, values[-1] @ weights + biases]

    def backward(self, values: list[Array], targets: Array) -> Array:
        """The gradient of `loss` by all the parameters, from the values that `forward` gave."""
        delta = (logistic(values[-1]) - targets) / len(targets)  # dL/dz = sigma(z) - y
        for k in reversed(range(len(self.layers))):
            by_weights, by_biases = self._partials[k]
            np.matmul(values[k].mT, delta, out=by_weights)  # dL/dW = a' delta
            if delta.ndim == 2:
                np.add.reduce(delta, out=by_biases)  # dL/db = delta
            else:  # numpy is slow to sum over a middle axis
                np.matmul(np.ones((1, len(targets)), delta.dtype), delta, out=by_biases)
            if k:
                weights = self.layers[k][0].mT
                if self.slope != 1:
                    weights = self.slope * weights
                delta = _product(delta, weights)
                squares = np.square(values[k])  # reused, since large new arrays are slow to map
                delta *= np.subtract(1, squares, out=squares)  # tanh' = 1 - tanh^2
        return self.gradient


def _product(rows: Array, weights: Array) -> Array:
    """`rows @ weights`. A batch's is stored by columns, since numpy is slow along few units."""
    if weights.ndim == 2:
        return np.asarray(rows @ weights)
    is_outer = rows.shape[-1] == 1  # which broadcasting does much faster than matmul
    return np.asarray(weights.mT * rows.mT if is_outer else weights.mT @ rows.mT).mT


class Adam:
    """Adam (Kingma and Ba, 2015), which updates an array of parameters in place."""

    def __init__(self, parameters: Array) -> None:
        self._parameters, self._age = parameters, 0
        self._mean, self._square = np.zeros_like(parameters), np.zeros_like(parameters)

    def step(self, gradient: Array, rate: float) -> None:
        """Take one step against the gradient."""
        self._mean += (1 - MEAN_DECAY) * (gradient - self._mean)
        self._square += (1 - SQUARE_DECAY) * (gradient * gradient - self._square)
        self._age += 1  # both averages start at 0, and so are too small at first
        bias_correction = (1 - SQUARE_DECAY**self._age) ** 0.5 / (1 - MEAN_DECAY**self._age)
        self._parameters -= rate * bias_correction * self._mean / (np.sqrt(self._square) + _EPSILON)


def logistic(z: Array) -> Array:
    return np.asarray(ACTIVATIONS["sigmoid"].in_floats(z))


def loss(z: Array, targets: Array) -> float:
    """Cross-entropy, summed over the outputs and averaged over the rows."""
    return float((np.logaddexp(0, z) - targets * z).sum()) / len(z)
