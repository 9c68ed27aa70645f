"""An answer to a further question that carries its own evidence."""

from abc import ABC, abstractmethod
from fractions import Fraction
from typing import Any, ClassVar

BUG = "an exact technique gave a wrong answer; please report this input"


class Claim(ABC):
    """An answer with evidence that `verify` can check, such as a maximum margin."""

    about_classes: ClassVar[bool] = False  # so its subject is a Dataset, not a problem

    @abstractmethod
    def holds_for(self, subject: Any) -> bool:
        """Check the evidence exactly, with no solver.

        Parameters
        ----------
        subject : Problem or Dataset
            What the answer is about. `verify` also accepts X and y.

        Returns
        -------
        bool
            Whether the evidence proves the answer for this subject.
        """


def verified_claim[C: Claim](subject: Any, claim: C) -> C:
    """Return the claim once its evidence is checked, so that no caller gets one unchecked."""
    if not claim.holds_for(subject):
        raise AssertionError(BUG)
    return claim


def are_integers(*values: object) -> bool:
    """Whether all are Python's own ints, since floats round and numpy's integers wrap."""
    return set(map(type, values)) <= {int}


def are_exact(*values: object) -> bool:
    """Whether all are Python's own ints, or Fractions of them."""
    return all(
        isinstance(v, int | Fraction) and are_integers(v.numerator, v.denominator) for v in values
    )
