"""A smaller problem, together with the way back from its certificate."""

from dataclasses import dataclass

from separability.arithmetic.numbers import Array
from separability.checker.fast import Certificate
from separability.model.neuron import Neuron
from separability.model.points import Points
from separability.model.problem import Problem
from separability.model.proof import Proof


@dataclass(frozen=True)
class OnRows:
    """Its proof holds for the whole problem. Its neuron may fail on the other rows."""

    whole: Problem
    rows: Array

    @property
    def points(self) -> Points:
        return self.whole.take(self.rows)

    def back(self, certificate: Certificate) -> Certificate:
        return certificate.by_number(self.rows) if isinstance(certificate, Proof) else certificate


@dataclass(frozen=True)
class OnColumns:
    """Its neuron holds for the whole problem. Its proof may fail in the other columns."""

    whole: Points
    columns: Array

    @property
    def points(self) -> Points:
        return self.whole.select(self.columns)

    def back(self, certificate: Certificate) -> Certificate:
        if isinstance(certificate, Proof):
            return certificate
        used = dict(zip(self.columns.tolist(), certificate.weights, strict=True))
        return Neuron([used.get(j, 0) for j in range(self.whole.dimension)], certificate.threshold)
