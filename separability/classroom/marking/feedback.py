"""A student's page of feedback: each question again, their answer beside a right one, and why."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from separability.arithmetic.numbers import Number, show
from separability.classroom.kinds.answers import Lines
from separability.classroom.kinds.comparison import comparison_tables
from separability.classroom.kinds.credit import Mark
from separability.classroom.kinds.exercise import Exercise
from separability.classroom.setting import documents
from separability.reports.document import Block
from separability.reports.voice import Voice


@dataclass(frozen=True)
class MarkedAnswer:
    """An exercise, one student's answer to it, and its mark."""

    exercise: Exercise
    lines: Lines
    mark: Mark


def in_hundredths(points: Number) -> str:
    """Format points to at most two decimals. A half rounds up."""
    return show(Fraction(int(100 * points + Fraction(1, 2)), 100))


def section(
    say: Voice, number: int, answered: MarkedAnswer, points: Number, text: str
) -> Iterator[Block]:
    """Yield the feedback on one exercise: the question, the mark, and the answer compared."""
    exercise, mark = answered.exercise, answered.mark
    earned = say("mark.score", score=in_hundredths(mark.score * points), points=show(points))
    yield documents.heading(say, number, exercise, earned)
    yield from documents.question(say, exercise, text)
    yield say.heading("mark.answer", level=3)
    yield say.paragraph(*mark.feedback)
    yield from comparison_tables(say, exercise, answered.lines, mark)
    yield from mark.working
