"""How a neuron is written down. Textbooks differ on three points, none of which moves a verdict."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, get_args

from separability.arithmetic.numbers import Number
from separability.model.problems.problem import Problem
from separability.model.problems.recoded import Bipolar
from separability.support.errors import InputError, quoted

type Tie = Literal["wrong", "fires", "silent"]


def is_right(sign: Any, fires: Any, tie: Tie) -> Any:
    """Whether a sum on this side of the threshold suits this output. Arrays serve too."""
    if tie == "wrong":
        return ((sign > 0) == fires) & (sign != 0)
    return (sign >= 0 if tie == "fires" else sign > 0) == fires


@dataclass(frozen=True)
class Convention:
    """How a neuron is written down: its rule for ties, its offset, and its inputs' coding.

    Textbooks differ on these three points, and none of them changes whether a problem is separable.
    The default has strict inequalities, a threshold, and inputs 0 and 1.

    Parameters
    ----------
    tie : {"wrong", "fires", "silent"}, default "wrong"
        What a sum equal to the threshold does: it is wrong for either output, it fires, or it stays
        silent.
    bias : bool, default False
        Whether to write w.x + b > 0 with a bias, instead of w.x > t with a threshold.
    bipolar : bool, default False
        Whether inputs of 0 and 1 are fed as -1 and +1.

    Raises
    ------
    InputError
        If `tie` is none of the three rules.

    Examples
    --------
    >>> import separability as sep
    >>> textbook = sep.Convention(tie="fires", bias=True, bipolar=True)
    >>> textbook.relation(True), textbook.offset(2), textbook.feed_row((0, 1))
    ('≥', -2, (-1, 1))
    """

    tie: Tie = "wrong"
    bias: bool = False
    bipolar: bool = False

    def __post_init__(self) -> None:
        if self.tie not in get_args(Tie.__value__):
            raise InputError(f"tie is {quoted(self.tie)}; use 'wrong', 'fires' or 'silent'")

    def relation(self, fires: bool) -> str:
        """The inequality sign between the weighted sum and the threshold, for this output.

        Parameters
        ----------
        fires : bool
            Whether the neuron must fire.

        Returns
        -------
        str
            One of >, ≥, < and ≤.
        """
        if fires:
            return "≥" if self.tie == "fires" else ">"
        return "≤" if self.tie == "silent" else "<"

    def offset(self, threshold: Number) -> Number:
        """The threshold as written, a bias being its negative; and also the way back.

        Parameters
        ----------
        threshold : int or Fraction
            The threshold, or the offset as it is written.

        Returns
        -------
        int or Fraction
            Its negative if `bias` is set, or else the same number.
        """
        return -threshold if self.bias else threshold

    def on(self, problem: Problem) -> Convention:
        """This convention as it applies to the problem: only inputs of 0 and 1 can be bipolar.

        Parameters
        ----------
        problem : Problem
            The problem to be written down.

        Returns
        -------
        Convention
            This convention, with `bipolar` off unless every input is 0 or 1.
        """
        is_table_of_bits = problem.is_boolean and problem.levels == (0, 1)
        recoded = self.bipolar and (is_table_of_bits or problem.points.matrix.is_binary)
        return Convention(self.tie, self.bias, recoded)

    def feed(self, problem: Problem) -> Problem:
        """The problem as the neuron sees it: recoded to -1 and +1 if bipolar. Rows keep names.

        Parameters
        ----------
        problem : Problem
            A problem whose inputs are 0 and 1, if this convention is bipolar.

        Returns
        -------
        Problem
            The recoded problem, or else the same one.
        """
        return Bipolar(problem) if self.bipolar else problem

    @property
    def fed(self) -> Convention:
        """This convention on a problem that `feed` has already recoded."""
        return Convention(self.tie, self.bias)

    def feed_row(self, point: tuple[Number, ...]) -> tuple[Number, ...]:
        """One point as the neuron sees it: recoded to -1 and +1 if bipolar.

        Parameters
        ----------
        point : tuple of int or Fraction
            One value for each input.

        Returns
        -------
        tuple of int or Fraction
            The recoded point, or else the same one.
        """
        return tuple(2 * v - 1 for v in point) if self.bipolar else point

    def to_plain(self, weights: tuple[Number, ...], t: Number) -> tuple[tuple[Number, ...], Number]:
        """Convert weights and a threshold on this convention's inputs to ones on 0 and 1.

        Parameters
        ----------
        weights : tuple of int or Fraction
            One weight for each input.
        t : int or Fraction
            The threshold on this convention's inputs.

        Returns
        -------
        weights : tuple of int or Fraction
            The weights on inputs of 0 and 1.
        threshold : int or Fraction
            The threshold that goes with them.
        """
        return (tuple(2 * w for w in weights), t + sum(weights)) if self.bipolar else (weights, t)

    def fed_threshold(self, weights: tuple[Number, ...], threshold: Number) -> Number:
        """Convert a threshold on inputs of 0 and 1 to this convention's, for the same weights.

        Parameters
        ----------
        weights : tuple of int or Fraction
            One weight for each input.
        threshold : int or Fraction
            The threshold on inputs of 0 and 1.

        Returns
        -------
        int or Fraction
            The threshold on this convention's inputs.
        """
        return Fraction(2 * threshold - sum(weights)) if self.bipolar else threshold


DELTA_HANDOUT = Convention()
PERCEPTRON_HANDOUT = Convention(tie="fires", bias=True)
BIPOLAR_TEXTBOOK = Convention(tie="fires", bias=True, bipolar=True)
