"""A student's page of feedback: each question again, their answer beside a right one, and why."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from separability.arithmetic.numbers import Number, show
from separability.classroom.kinds.answers import NEURON_COLUMN, Lines
from separability.classroom.kinds.credit import Mark
from separability.classroom.kinds.exercise import Exercise
from separability.classroom.setting import documents
from separability.reports import formulas as f
from separability.reports.document import Block, Table, Text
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
    yield from _comparison_tables(say, answered)
    yield from mark.working


def _comparison_tables(say: Voice, answered: MarkedAnswer) -> Iterator[Table]:
    """Tabulate the student's answer, with the answer key's if there was a mistake.

    A neuron's values stand in a line above the key's, and any other cell beside the key's.
    """
    exercise, with_key = answered.exercise, bool(answered.mark.cause)
    key = {
        str(exercise.canonical_part(name)): (name, cells)
        for name, cells in exercise.answer_key(say).items()
    }
    given = {part: (line.part, line.cells) for part, line in answered.lines.items()}
    neurons: list[tuple[Text, Text, dict[str, str]]] = []
    singles: list[list[Text]] = []
    for part in key | given if with_key else given:
        name = (key.get(part) or given[part])[0]
        yours, right = (source.get(part, ("", {}))[1] for source in (given, key))
        if any(NEURON_COLUMN.fullmatch(column) or column == "rows" for column in yours | right):
            neurons += [(name, say("mark.yours"), yours)]
            neurons += [("", say("mark.key"), right)] if with_key and right else []
        else:
            shown = (yours, right) if with_key else (yours,)
            singles.append([name, *(" ".join(cells.values()) for cells in shown)])
    if neurons:
        columns = sorted({column for _, _, cells in neurons for column in cells}, key=_column_order)
        header = [f.name(c) if NEURON_COLUMN.fullmatch(c) else say(f"book.{c}") for c in columns]
        cells = [[name, whose, *(own.get(c, "") for c in columns)] for name, whose, own in neurons]
        yield Table(["", "", *header], cells, "ll" + "r" * len(columns))
    if singles:
        names: list[Text] = ["", say("mark.yours"), *([say("mark.key")] if with_key else [])]
        yield Table(names, singles, "l".ljust(len(names), "r"))


def _column_order(column: str) -> tuple[bool, int, str]:
    """Return a sort key for columns: w1, w2 and so on, then the threshold, then the rest."""
    return column[0] != "w", len(column), column
