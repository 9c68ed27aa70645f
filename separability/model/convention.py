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

    The default is the first handout's: strict inequalities, a threshold, and inputs 0 and 1.

    `tie` says what a sum equal to the threshold does: it is "wrong" for either output, it "fires",
    or it stays "silent". `bias` writes w.x + b > 0 for w.x > t. `bipolar` feeds the inputs of a
    table as -1 and +1.
    """

    tie: Tie = "wrong"
    bias: bool = False
    bipolar: bool = False

    def __post_init__(self) -> None:
        if self.tie not in get_args(Tie.__value__):
            raise InputError(f"tie is {quoted(self.tie)}; use 'wrong', 'fires' or 'silent'")

    def relation(self, fires: bool) -> str:
        """The inequality sign between the weighted sum and the threshold, for this output."""
        if fires:
            return "≥" if self.tie == "fires" else ">"
        return "≤" if self.tie == "silent" else "<"

    def offset(self, threshold: Number) -> Number:
        """The threshold as written, a bias being its negative; and also the way back."""
        return -threshold if self.bias else threshold

    def on(self, problem: Problem) -> Convention:
        """This convention as it applies to the problem: only inputs of 0 and 1 can be bipolar."""
        is_table_of_bits = problem.is_boolean and problem.levels == (0, 1)
        recoded = self.bipolar and (is_table_of_bits or problem.points.matrix.is_binary)
        return Convention(self.tie, self.bias, recoded)

    def feed(self, problem: Problem) -> Problem:
        """The problem as the neuron sees it: recoded to -1 and +1 if bipolar. Rows keep names."""
        return Bipolar(problem) if self.bipolar else problem

    @property
    def fed(self) -> Convention:
        """This convention on a problem that `feed` has already recoded."""
        return Convention(self.tie, self.bias)

    def feed_row(self, point: tuple[Number, ...]) -> tuple[Number, ...]:
        """One point as the neuron sees it: recoded to -1 and +1 if bipolar."""
        return tuple(2 * v - 1 for v in point) if self.bipolar else point

    def to_plain(self, weights: tuple[Number, ...], t: Number) -> tuple[tuple[Number, ...], Number]:
        """Convert weights and a threshold on this convention's inputs to ones on 0 and 1."""
        return (tuple(2 * w for w in weights), t + sum(weights)) if self.bipolar else (weights, t)

    def fed_threshold(self, weights: tuple[Number, ...], threshold: Number) -> Number:
        """Convert a threshold on inputs of 0 and 1 to this convention's, for the same weights."""
        return Fraction(2 * threshold - sum(weights)) if self.bipolar else threshold


DELTA_HANDOUT = Convention()
PERCEPTRON_HANDOUT = Convention(tie="fires", bias=True)
BIPOLAR_TEXTBOOK = Convention(tie="fires", bias=True, bipolar=True)
