"""Marking a trace. A step earns credit if it is the key's, or follows from the student's last."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from separability.arithmetic.numbers import Number, absolute
from separability.classroom.kinds.answers import Lines, Unreadable, read_neuron, read_rows
from separability.classroom.kinds.credit import Mark, right, wrong
from separability.classroom.kinds.diagnosis import failing_rows
from separability.classroom.kinds.training_runs import TOLERANCE, Run
from separability.learners.rules import neuron_rule
from separability.learners.trace import Step
from separability.model.neuron import Neuron
from separability.reports.voice import Voice

type Values = tuple[Number, ...]  # the weights, then the threshold


@dataclass(frozen=True)
class WrittenStep:
    """One step as a student wrote it. `rows` are those that its cell may mean, if any."""

    values: Values
    rows: tuple[int, ...] = ()


def read_trace(
    say: Voice, run: Run, lines: Lines
) -> tuple[dict[int, WrittenStep], list[Unreadable]]:
    """Return a student's corrections by step number, and any errors in reading them.

    A blank value is unchanged, and a line that rightly changes nothing is passed over.
    """
    written, read_errors, idle = dict[int, WrittenStep](), [], 0
    key = {number: _values(step) for number, step in enumerate(run.trace.steps, 1)}
    for number in sorted(map(int, lines.keys() - {"0"})):
        line, step = lines[str(number)], number - idle
        before = written[step - 1].values if step - 1 in written else key.get(step - 1, run.start)
        try:
            neuron = read_neuron(say, line, run.problem.dimension, Neuron(before[:-1], before[-1]))
        except Unreadable as error:
            read_errors.append(error)
            continue
        rows: tuple[int, ...] = ()
        try:
            readings = read_rows(say, run.problem, line) if "rows" in line.cells else []
            rows = tuple(each[0] for each in readings if len(each) == 1)
        except Unreadable as error:  # the row is optional, so the values still count
            read_errors.append(error)
        given = WrittenStep((*neuron.weights, neuron.threshold), rows)
        if _is_idle(run, before, given):
            idle += 1
        else:
            written[step] = given
    return written, read_errors


def _is_idle(run: Run, before: Values, given: WrittenStep) -> bool:
    """Whether the line changes nothing, and rightly so for the row that it names."""
    if given.values != before or run.trace.walk.always:
        return False
    failing = failing_rows(run.problem, [Neuron(before[:-1], before[-1])], run.convention)
    return not given.rows or not set(given.rows) <= set(failing)


def mark_trace(say: Voice, run: Run, written: dict[int, WrittenStep]) -> Mark:
    """Mark a student's run, with follow-through credit, and explain its first wrong step."""
    key, last = run.trace.steps, max(written)
    earned, settled = _credited_steps(run, key, written)
    if all(earned) and last > len(key) and not run.length:
        score = Fraction(len(key), len(key) + 1)
        return wrong(say, "overrun", say("mark.extra", number=len(key)), score=score)
    if all(earned) or (settled and all(earned[:last])):  # rounding may end a run a step early
        return right(say)
    number = earned.index(False) + 1
    true, later, given = key[number - 1], sum(earned[number:]), written.get(number)
    previous = _values(key[number - 2]) if number > 1 else run.start
    gap = "missing_step" if last > number else "unfinished"
    values, row = say.values(true.weights, true.threshold), run.problem.row_name(true.row)
    feedback = [
        say("mark.first_wrong" if given else f"mark.{gap}", number=number, row=row, values=values)
    ]
    if later:
        feedback.append(say("mark.follow", count=later))
    if not given:
        return wrong(say, gap, *feedback, score=Fraction(sum(earned), len(key)))
    # One slip may end a run early. Weights that merely solve the table are no slip.
    is_slip = _slips(run, previous, true, given) or _differences(given, true) == 1
    spared = len(key) - last if settled and is_slip and later == last - number else 0
    if spared:
        feedback.append(say("mark.stopped"))
    elif last < len(key) and not settled:
        feedback.append(say("mark.also_early"))
    score = Fraction(sum(earned) + spared, len(key))
    return wrong(say, _cause(run, previous, true, given), *feedback, score=score)


def _credited_steps(
    run: Run, key: list[Step], written: dict[int, WrittenStep]
) -> tuple[list[bool], bool]:
    """Return which steps earn credit, and whether the last one leaves nothing to correct."""
    before: Values | None = run.start
    after, earned, settled = None, [], False
    for number, true in enumerate(key, 1):
        given = written.get(number)
        # From the student's own values, whether they are rounded or wrong.
        own = next(iter(run.run(1, before, after).steps), None) if before else None
        matching = [step for step in (true, own) if given and step and _matches(given, step)]
        earned.append(bool(matching))
        if number == max(written) + 1:
            settled = own is None
        before = given.values if given else None
        if matching:
            after = matching[0].row
        else:
            after = given.rows[0] if given and given.rows else (own or true).row
    return earned, settled


def _differences(given: WrittenStep, step: Step) -> int:
    """Count the values in which a student's step differs from this one."""
    return sum(
        not _within_tolerance([a], [b]) for a, b in zip(given.values, _values(step), strict=True)
    )


def _values(step: Step) -> Values:
    return (*step.weights, step.threshold)


def _within_tolerance(given: Sequence[Number], wanted: Sequence[Number]) -> bool:
    """Whether two lists of values agree within the tolerance for rounding."""
    return all(absolute(a - b) <= TOLERANCE for a, b in zip(given, wanted, strict=True))


def _matches(given: WrittenStep, step: Step) -> bool:
    """Whether a student's step has this step's values, and its row if it names one."""
    return (not given.rows or step.row in given.rows) and _within_tolerance(
        given.values, _values(step)
    )


def _cause(run: Run, before: Values, true: Step, given: WrittenStep) -> str:
    """Name the mistake in a wrong step. Where two slips give the same numbers, neither is named."""
    if given.rows and true.row not in given.rows:
        return "wrong_row"
    found = _slips(run, before, true, given)
    others = (next(iter(run.run(1, before, row).steps), None) for row in run.order)
    if not given.rows and any(o and o.row != true.row and _matches(given, o) for o in others):
        found.append("wrong_row")
    return found[0] if len(found) == 1 else "arithmetic"


def _slips(run: Run, before: Values, true: Step, given: WrittenStep) -> list[str]:
    """List the common mistakes that would give just the student's values."""
    *moves, drop = (new - old for new, old in zip(_values(true), before, strict=True))
    slips: dict[str, list[Number]] = {
        "direction": [-move for move in (*moves, drop)],
        "offset_direction": [*moves, -drop],
        "offset_kept": [*moves, 0],
        "idle_weights": [*(move or -drop for move in moves), drop],
    }
    for cause, factor in neuron_rule(run.rule).slips(true).items():
        slips[cause] = [factor * move for move in (*moves, drop)]
    return [
        cause
        for cause, slip in slips.items()
        if _within_tolerance(
            given.values, [old + move for old, move in zip(before, slip, strict=True)]
        )
    ]
