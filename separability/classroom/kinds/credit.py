"""The mark that an answer earns, and the shares of partial credit."""

from dataclasses import dataclass, field
from fractions import Fraction

from separability.classroom.kinds.answers import Unreadable
from separability.reports.document import Block, Inline
from separability.reports.voice import Voice

# These say what is wrong, and claim to know nothing of why.
_NO_DIAGNOSES = (
    *("other", "one_value", "blank", "unreadable", "too_many_rows", "wrong_rows", "separable"),
    *("not_separable", "overrun", "unfinished", "missing_step", "arithmetic", "inequalities"),
    *("weak_feature", "values", "both", "has_bias"),
)


@dataclass(frozen=True)
class Credit:
    """The partial credit, in shares of an exercise's points. docs/homework.md has the rules."""

    inequalities: Fraction = Fraction(1, 4)
    slip: Fraction = Fraction(1, 2)
    some_rows: Fraction = Fraction(1, 2)
    too_many_rows: Fraction = Fraction(1, 2)
    feature: Fraction = Fraction(1, 2)


@dataclass(frozen=True)
class ComparedLine:
    """A line of a student's answer, and the line of the answer key that belongs beside it.

    Either may be empty. `outcome` is a key of the catalogue's table of that name, or "".
    """

    name: str
    given: dict[str, str]
    key: dict[str, str]
    outcome: str = ""


@dataclass(frozen=True)
class Mark:
    """The result of marking one exercise.

    `score` is from 0 to 1. `cause` names the mistake, if any, and `working` shows it. `read_errors`
    are the cells that could not be read. An exercise that is marked line by line gives those lines
    as `compared`.
    """

    score: Fraction
    feedback: list[list[Inline]]
    cause: str | None = None
    read_errors: list[Unreadable] = field(default_factory=list)
    working: list[Block] = field(default_factory=list)
    compared: list[ComparedLine] = field(default_factory=list)


def right(say: Voice) -> Mark:
    """Return full marks."""
    return Mark(Fraction(1), [say("mark.right")])


def wrong(say: Voice, cause: str, *feedback: list[Inline], score: Fraction = Fraction(0)) -> Mark:
    """Return the mark for a wrong answer. Its feedback names the `cause` if that is a diagnosis."""
    likely = [] if cause in _NO_DIAGNOSES else [say("mark.likely", cause=say(f"cause.{cause}"))]
    return Mark(score, [*feedback, *likely], cause)


def unreadable(*read_errors: Unreadable, score: Fraction = Fraction(0)) -> Mark:
    """Return the mark for an answer with cells that could not be read."""
    return Mark(score, [error.sentence for error in read_errors], "unreadable", list(read_errors))
