"""Networks of neurons."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from separability.arithmetic.numbers import Array
from separability.model.convention import Convention
from separability.model.names import numbered
from separability.model.neuron import Neuron, rows_of


@dataclass(frozen=True)
class Network:
    """One layer of hidden neurons, and an output neuron that reads their 0s and 1s.

    With no hidden neuron, the output neuron reads the inputs.
    """

    hidden: tuple[Neuron, ...]
    output: Neuron

    def named(self, inputs: tuple[str, ...]) -> "Network":
        if not self.hidden:
            return Network((), self.output.named(inputs))
        return Network(tuple(unit.named(inputs) for unit in self.hidden), self.output)

    def fed(self, convention: Convention) -> "Network":
        if not self.hidden:
            return Network((), self.output.fed(convention))
        return Network(tuple(unit.fed(convention) for unit in self.hidden), self.output)

    def hidden_outputs(self, X: Any) -> Array:
        first = self.hidden[0]
        matrix = rows_of(X, first.inputs or numbered(len(first.weights)))
        return np.column_stack([unit.predict(matrix) for unit in self.hidden])

    def predict(self, X: Any) -> Array:
        return self.output.predict(self.hidden_outputs(X) if self.hidden else X)
