"""Marking a trace. A step earns credit if it is the key's, or follows from the student's last."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from separability.classroom.attempts import Mark, right, wrong
from separability.classroom.variants import TOLERANCE, Exercise
from separability.learners.trace import Step
from separability.learners.training import MAX_STEPS
from separability.model.numbers import Number, absolute
from separability.reports.voice import Voice

Values = tuple[Number, ...]  # the weights, then the threshold


@dataclass(frozen=True)
class Written:
    values: Values
    row: int | None


def mark_trace(say: Voice, exercise: Exercise, written: dict[int, Written]) -> Mark:
    key = exercise.run(MAX_STEPS).steps
    before: Values | None = exercise.start
    after, credit, first = None, [], None
    for number, true in enumerate(key, 1):
        given = written.get(number)
        # From the student's own values, whether they are rounded or wrong.
        own = next(iter(exercise.run(1, before, after).steps), None) if before else None
        match = next(
            (step for step in (true, own) if given and step and _matches(given, step)), None
        )
        stopped = given is None and before is not None and own is None and first is not None
        credit.append(match is not None or stopped)
        if not credit[-1] and first is None:
            previous = _values(key[number - 2]) if number > 1 else exercise.start
            first = number, _cause(exercise, previous, true, given) if given else "unfinished"
        if not stopped:
            before = given.values if given else None
            after = given.row if given and given.row is not None else (match or own or true).row
    score = Fraction(sum(credit), len(key))
    if first is None and max(written) <= len(key):
        return right(say)
    if first is None:
        score = Fraction(len(key), len(key) + 1)
        return wrong(say, "overrun", say("mark.extra", number=len(key)), score=score)
    number, cause = first
    true, later = key[number - 1], sum(credit[number:])
    values = say.values(true.weights, true.threshold)
    feedback = [
        say("mark.first_wrong", number=number, row=exercise.table.row_name(true.row), values=values)
    ]
    return wrong(
        say, cause, *feedback, *[say("mark.follow", count=later)] * (later > 0), score=score
    )


def _values(step: Step) -> Values:
    return (*step.weights, step.threshold)


def _near(given: Sequence[Number], wanted: Sequence[Number]) -> bool:
    return all(absolute(a - b) <= TOLERANCE for a, b in zip(given, wanted, strict=True))


def _matches(given: Written, step: Step) -> bool:
    return given.row in (None, step.row) and _near(given.values, _values(step))


def _cause(exercise: Exercise, before: Values, true: Step, given: Written) -> str:
    if given.row not in (None, true.row):
        return "wrong_row"
    *moves, drop = (new - old for new, old in zip(_values(true), before, strict=True))
    slips: dict[str, list[Number]] = {
        "direction": [-move for move in (*moves, drop)],
        "offset_direction": [*moves, -drop],
        "offset_kept": [*moves, 0],
        "idle_weights": [*(move or -drop for move in moves), drop],
    }
    if exercise.rule == "delta":
        slips["not_halved"] = [2 * move for move in (*moves, drop)]
        slips["no_constant"] = [
            m * Fraction(true.error, 2) / true.correction for m in (*moves, drop)
        ]
    for cause, slip in slips.items():
        if _near(given.values, [old + move for old, move in zip(before, slip, strict=True)]):
            return cause
    for row in exercise.order:
        other = next(iter(exercise.run(1, before, row).steps), None)
        if other and other.row != true.row and _near(given.values, _values(other)):
            return "wrong_row"
    return "arithmetic"
