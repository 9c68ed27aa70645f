"""What an answer earns, and why."""

from dataclasses import dataclass, field
from fractions import Fraction

from separability.classroom.kinds.answers import Unreadable
from separability.reports.document import Block, Inline
from separability.reports.voice import Voice

# These say what is wrong, and claim to know nothing of why.
_NO_DIAGNOSES = (
    *("other", "one_value", "blank", "unreadable", "too_many_rows", "wrong_rows", "separable"),
    *("not_separable", "overrun", "unfinished", "missing_step", "arithmetic", "inequalities"),
    *("weak_feature", "values", "both"),
)


@dataclass(frozen=True)
class Credit:
    """Shares of an exercise's points. docs/homework.md says what earns each."""

    inequalities: Fraction = Fraction(1, 4)
    slip: Fraction = Fraction(1, 2)
    some_rows: Fraction = Fraction(1, 2)
    too_many_rows: Fraction = Fraction(1, 2)
    feature: Fraction = Fraction(1, 2)


@dataclass(frozen=True)
class Mark:
    """`score` is from 0 to 1. `cause` names the mistake, if any, and `working` shows it."""

    score: Fraction
    feedback: list[list[Inline]]
    cause: str | None = None
    troubles: list[Unreadable] = field(default_factory=list)
    working: list[Block] = field(default_factory=list)


def right(say: Voice) -> Mark:
    return Mark(Fraction(1), [say("mark.right")])


def wrong(say: Voice, cause: str, *feedback: list[Inline], score: Fraction = Fraction(0)) -> Mark:
    likely = [] if cause in _NO_DIAGNOSES else [say("mark.likely", cause=say(f"cause.{cause}"))]
    return Mark(score, [*feedback, *likely], cause)


def unreadable(*troubles: Unreadable, score: Fraction = Fraction(0)) -> Mark:
    return Mark(score, [trouble.sentence for trouble in troubles], "unreadable", list(troubles))
