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
    """A verdict and its exactly checked certificate, as `solve` returns them.

    A result is true just when the problem is separable. One that you build yourself is not
    checked until you pass it to `verify`.

    Parameters
    ----------
    problem : Problem
        The problem that was solved.
    certificate : Neuron or Proof
        A neuron that is right on every row, or a proof that there is none.
    method : str, default ""
        The technique that found the certificate, where that was recorded.
    intercept : bool, default True
        Whether the neuron may have a bias. If not, the verdict is about hyperplanes through the
        origin. It is always False beside a proof that has no intercept.

    Attributes
    ----------
    separable : bool
        Whether one neuron computes the problem.
    neuron : Neuron or None
        The certificate, if the problem is separable.
    proof : Proof or None
        The certificate, if the problem is not separable.
    weights : tuple or None
        The neuron's exact weights, one for each input.
    threshold, bias : Fraction or None
        The neuron fires when ``w.x > threshold``. The bias is minus the threshold.

    Examples
    --------
    >>> import separability as sep
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    >>> result = sep.solve(X, y)
    >>> result.separable, result.neuron, result.proof.rows
    (False, None, [0, 1, 2, 3])
    """

    problem: Problem
    certificate: Certificate
    method: str = field(default="", compare=False)
    intercept: bool = True

    def __post_init__(self) -> None:
        if not isinstance(self.certificate, (Neuron, Proof)):
            raise InputError("a result's certificate is a Neuron or a Proof")
        if isinstance(self.certificate, Proof) and not self.certificate.intercept:
            self.intercept = False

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
        verdict = (
            f"{'' if self else 'not '}separable{'' if self.intercept else ' through the origin'}"
        )
        return f"<{verdict}{self.problem.caveats}: {self.certificate!r}>"

    def mirrored(self, problem: Problem) -> Result:
        """Give the result for the same rows with the two classes swapped.

        Parameters
        ----------
        problem : Problem
            The problem with its classes already swapped.

        Returns
        -------
        Result
            The negated neuron, or the same proof.
        """
        if neuron := self.neuron:
            opposite = Neuron([-w for w in neuron.weights], -neuron.threshold)
            return Result(problem, opposite.named(problem.inputs), self.method, self.intercept)
        return Result(problem, self.certificate, self.method, self.intercept)

    def fed(self, convention: Convention) -> Result:
        """Give the same result on the inputs as a convention feeds them.

        Parameters
        ----------
        convention : Convention
            Whether the inputs are 0 and 1, or -1 and +1.

        Returns
        -------
        Result
            The same verdict, with a certificate for those inputs.

        Raises
        ------
        InputError
            If the neuron has no bias and the inputs would be recoded, which may change the verdict.
        """
        if not convention.bipolar:
            return self
        if not self.intercept:
            raise InputError(
                "with no bias, the verdict depends on how the inputs are coded; "
                "solve again with bipolar=True"
            )
        answer, problem = self.certificate, convention.feed(self.problem)
        if isinstance(answer, Proof):
            return Result(problem, answer.by_place(self.problem.rows), self.method)
        return Result(problem, answer.fed(convention), self.method)

    def save(self, path: str | Path) -> None:
        """Write the certificate as JSON, for `verify` or `load_certificates` to read.

        Parameters
        ----------
        path : str or Path
            The file to write. An earlier certificate file there is replaced.

        Raises
        ------
        InputError
            If the path holds a file of another kind.
        """
        save_certificates({self.problem.name: self.certificate}, path)
