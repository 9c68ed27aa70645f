"""Marking a trace. A step earns credit if it is the key's, or follows from the student's last."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from separability.arithmetic.numbers import Number, absolute
from separability.classroom.attempts import Mark, right, wrong
from separability.classroom.runs_by_hand import TOLERANCE, Run
from separability.learners.lookup import neuron_rule
from separability.learners.trace import Step
from separability.learners.training import MAX_STEPS
from separability.reports.voice import Voice

Values = tuple[Number, ...]  # the weights, then the threshold


@dataclass(frozen=True)
class Written:
    values: Values
    row: int | None


def mark_trace(say: Voice, exercise: Run, written: dict[int, Written]) -> Mark:
    key = exercise.run(MAX_STEPS).steps
    credit, settled = _follow(exercise, key, written)
    if all(credit) and max(written) <= len(key):
        return right(say)
    if all(credit):
        score = Fraction(len(key), len(key) + 1)
        return wrong(say, "overrun", say("mark.extra", number=len(key)), score=score)
    number = credit.index(False) + 1
    true, later, given = key[number - 1], sum(credit[number:]), written.get(number)
    previous = _values(key[number - 2]) if number > 1 else exercise.start
    gap = "missing_step" if max(written) > number else "unfinished"
    cause = _cause(exercise, previous, true, given) if given else gap
    values, row = say.values(true.weights, true.threshold), exercise.table.row_name(true.row)
    feedback = [say("mark.first_wrong", number=number, row=row, values=values)]
    feedback += [say("mark.follow", count=later)] * (later > 0)
    # One slip may end a run early. Weights that merely solve the table are no slip.
    slip = given and (cause not in ("arithmetic", "wrong_row") or _differences(given, true) == 1)
    spared = len(key) - max(written) if settled and slip and later == max(written) - number else 0
    feedback += [say("mark.stopped")] * (spared > 0)
    return wrong(say, cause, *feedback, score=Fraction(sum(credit) + spared, len(key)))


def _follow(exercise: Run, key: list[Step], written: dict[int, Written]) -> tuple[list[bool], bool]:
    """Which steps earn credit, and whether the last one written leaves nothing to correct."""
    before: Values | None = exercise.start
    after, credit, settled = None, [], False
    for number, true in enumerate(key, 1):
        given = written.get(number)
        # From the student's own values, whether they are rounded or wrong.
        own = next(iter(exercise.run(1, before, after).steps), None) if before else None
        steps = (step for step in (true, own) if given and step and _matches(given, step))
        credit.append((match := next(steps, None)) is not None)
        settled |= number == max(written) + 1 and own is None
        before = given.values if given else None
        after = given.row if given and given.row is not None else (match or own or true).row
    return credit, settled


def _differences(given: Written, step: Step) -> int:
    return sum(not _near([a], [b]) for a, b in zip(given.values, _values(step), strict=True))


def _values(step: Step) -> Values:
    return (*step.weights, step.threshold)


def _near(given: Sequence[Number], wanted: Sequence[Number]) -> bool:
    return all(absolute(a - b) <= TOLERANCE for a, b in zip(given, wanted, strict=True))


def _matches(given: Written, step: Step) -> bool:
    return given.row in (None, step.row) and _near(given.values, _values(step))


def _cause(exercise: Run, before: Values, true: Step, given: Written) -> str:
    if given.row not in (None, true.row):
        return "wrong_row"
    *moves, drop = (new - old for new, old in zip(_values(true), before, strict=True))
    slips: dict[str, list[Number]] = {
        "direction": [-move for move in (*moves, drop)],
        "offset_direction": [*moves, -drop],
        "offset_kept": [*moves, 0],
        "idle_weights": [*(move or -drop for move in moves), drop],
    }
    for cause, factor in neuron_rule(exercise.rule).slips(true).items():
        slips[cause] = [factor * move for move in (*moves, drop)]
    for cause, slip in slips.items():
        if _near(given.values, [old + move for old, move in zip(before, slip, strict=True)]):
            return cause
    for row in exercise.order:
        other = next(iter(exercise.run(1, before, row).steps), None)
        if other and other.row != true.row and _near(given.values, _values(other)):
            return "wrong_row"
    return "arithmetic"
