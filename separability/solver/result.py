"""A verdict with its certificate."""

from dataclasses import dataclass, field
from pathlib import Path

from separability.checker.fast import Certificate
from separability.model.answer import WithNeuron
from separability.model.convention import Convention
from separability.model.neuron import Neuron
from separability.model.problems.problem import Problem
from separability.model.proof import Proof
from separability.support.errors import InputError
lazy from separability.certificates import save_certificates


@dataclass(slots=True, repr=False)
class Result(WithNeuron):
    """A verdict and its exactly checked certificate. It is true just when that is "separable"."""

    problem: Problem
    certificate: Certificate
    method: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        if not isinstance(self.certificate, (Neuron, Proof)):
            raise InputError("a result's certificate is a Neuron or a Proof")

    @property
    def separable(self) -> bool:
        return isinstance(self.certificate, Neuron)

    @property
    def neuron(self) -> Neuron | None:
        return self.certificate if isinstance(self.certificate, Neuron) else None

    @property
    def proof(self) -> Proof | None:
        return self.certificate if isinstance(self.certificate, Proof) else None

    def __bool__(self) -> bool:
        return self.separable

    def __repr__(self) -> str:
        return f"<{'' if self else 'not '}separable{self.problem.caveats}: {self.certificate!r}>"

    def mirrored(self, problem: Problem) -> Result:
        """The result for the same rows with the two classes swapped."""
        if neuron := self.neuron:
            opposite = Neuron([-w for w in neuron.weights], -neuron.threshold)
            return Result(problem, opposite.named(problem.inputs), self.method)
        return Result(problem, self.certificate, self.method)

    def fed(self, convention: Convention) -> Result:
        """The same result, on the inputs as that convention feeds them."""
        if not convention.bipolar:
            return self
        answer, problem = self.certificate, convention.feed(self.problem)
        if isinstance(answer, Proof):
            return Result(problem, answer.by_place(self.problem.rows), self.method)
        return Result(problem, answer.fed(convention), self.method)

    def save(self, path: str | Path) -> None:
        """Write the certificate as JSON."""
        save_certificates({self.problem.name: self.certificate}, path)
