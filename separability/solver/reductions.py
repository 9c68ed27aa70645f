"""A smaller problem, together with the way back from its certificate."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from separability.arithmetic.numbers import Array
from separability.checker.fast import Certificate
from separability.model.neuron import Neuron
from separability.model.problems.points import Points
from separability.model.problems.problem import Problem
from separability.model.problems.symbolic import Symbolic, row_number
from separability.model.proof import Proof


@dataclass(frozen=True)
class OnRows:
    """A problem restricted to some of its rows.

    Its proof holds for the whole problem. Its neuron may fail on the other rows.
    """

    whole: Problem
    rows: Array

    @property
    def points(self) -> Points:
        return self.whole.take(self.rows)

    def back(self, certificate: Certificate) -> Certificate:
        """The certificate in the whole problem's row numbers."""
        return certificate.by_number(self.rows) if isinstance(certificate, Proof) else certificate


@dataclass(frozen=True)
class OnColumns:
    """A problem restricted to some of its columns.

    Its neuron holds for the whole problem. Its proof may fail in the other columns.
    """

    whole: Points
    columns: Array

    @property
    def points(self) -> Points:
        return self.whole.select(self.columns)

    def back(self, certificate: Certificate) -> Certificate:
        """The certificate for all the columns, with a weight of 0 on those left out."""
        if isinstance(certificate, Proof):
            return certificate
        used = dict(zip(self.columns.tolist(), certificate.weights, strict=True))
        return Neuron([used.get(j, 0) for j in range(self.whole.dimension)], certificate.threshold)


class OnUsed:
    """The table of the inputs that a wide function reads. Both its answers hold for the whole."""

    def __init__(self, whole: Symbolic) -> None:
        self.whole, self.places = whole, sorted(whole.used)
        self.table = whole.on_inputs(self.places)

    def widened(self, neuron: Neuron) -> Neuron:
        """The table's neuron on all the inputs, with a weight of 0 on the unused ones."""
        return Neuron(self._spread(neuron.weights), neuron.threshold)

    def back(self, certificate: Certificate) -> Certificate:
        """The table's certificate as one for the whole function."""
        if isinstance(certificate, Neuron):
            return self.widened(certificate)
        pairs = certificate.multipliers.items()
        return Proof({row_number(self._spread(self.table.point(r))): times for r, times in pairs})

    def _spread(self, values: Sequence[Any]) -> list[Any]:
        """A value for each of the function's inputs, from those of the used ones; 0 elsewhere."""
        used = dict(zip(self.places, values, strict=True))
        return [used.get(place, 0) for place in range(self.whole.dimension)]
