"""Marking a trace. A step earns credit if it is the key's, or follows from the student's last."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from separability.arithmetic.numbers import Number, absolute
from separability.classroom.kinds.answers import Lines, Unreadable, read_neuron, read_rows
from separability.classroom.kinds.credit import ComparedLine, Mark, right, wrong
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


@dataclass
class WrittenRun:
    """A student's run. Its corrections count from 1, as the key's do; its lines need not.

    `numbers` has the student's own number for each correction, even one that could not be read.
    """

    steps: dict[int, WrittenStep] = field(default_factory=dict)
    numbers: dict[int, int] = field(default_factory=dict)
    read_errors: list[Unreadable] = field(default_factory=list)


def read_trace(say: Voice, run: Run, lines: Lines, close_gaps: bool) -> WrittenRun:
    """Read a student's corrections. A gap in their numbers is a missing one, unless `close_gaps`.

    A blank value is unchanged, and a line that rightly changes nothing is passed over.
    """
    found, idle = WrittenRun(), 0
    written, read_errors = found.steps, found.read_errors
    key = {number: _values(step) for number, step in enumerate(run.trace.steps, 1)}
    for place, number in enumerate(sorted(map(int, lines.keys() - {"0"})), 1):
        line, step = lines[str(number)], (place if close_gaps else number) - idle
        before = written[step - 1].values if step - 1 in written else key.get(step - 1, run.start)
        try:
            neuron = read_neuron(say, line, run.problem.dimension, Neuron(before[:-1], before[-1]))
        except Unreadable as error:
            read_errors.append(error)
            found.numbers[step] = number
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
            written[step], found.numbers[step] = given, number
    return found


def _is_idle(run: Run, before: Values, given: WrittenStep) -> bool:
    """Whether the line changes nothing, and rightly so for the row that it names."""
    if given.values != before or run.trace.walk.always:
        return False
    failing = failing_rows(run.problem, [Neuron(before[:-1], before[-1])], run.convention)
    return not given.rows or not set(given.rows) <= set(failing)


def mark_trace(say: Voice, run: Run, found: WrittenRun) -> Mark:
    """Mark a student's run, with follow-through credit, and explain its first wrong step."""
    key, written, last = run.trace.steps, found.steps, max(found.steps)
    earned, settled = _credited_steps(run, key, written)
    if all(earned) and last > len(key) and not run.length:
        score = Fraction(len(key), len(key) + 1)
        return wrong(say, "overrun", say("mark.extra", number=found.numbers[len(key)]), score=score)
    if all(earned) or (settled and all(earned[:last])):  # rounding may end a run a step early
        return right(say)
    number = earned.index(False) + 1
    true, later, given = key[number - 1], sum(earned[number:]), written.get(number)
    previous = _values(key[number - 2]) if number > 1 else run.start
    gap = "missing_step" if last > number else "unfinished"
    values, row = say.values(true.weights, true.threshold), run.problem.row_name(true.row)
    # A step that is not there has no number, so it is placed by the next one, or else the last.
    nearest = found.numbers[min((step for step in written if step >= number), default=last)]
    feedback = [
        say("mark.first_wrong" if given else f"mark.{gap}", number=nearest, row=row, values=values)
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


def compared_steps(
    say: Voice, run: Run, lines: Lines, found: WrittenRun, key: list[dict[str, str]]
) -> Iterator[ComparedLine]:
    """Yield the student's lines in their own numbering, each with the `key`'s line for it.

    A correction that they left out comes before their next one, or at the end.
    """
    steps = {number: step for step, number in found.numbers.items()}
    outcomes, right_cells = _outcomes(run, found), dict(enumerate(key, 1))
    left_out = [step for step in right_cells if step not in found.numbers]

    def left_out_before(later: int) -> Iterator[ComparedLine]:
        while left_out and left_out[0] < later:
            step = left_out.pop(0)
            yield ComparedLine("", {}, right_cells[step], outcomes.get(step, ""))

    for number in sorted(map(int, lines)):
        name, cells = say.language("book.step", number=number), lines[str(number)].cells
        if step := steps.get(number):
            yield from left_out_before(step)
            yield ComparedLine(name, cells, right_cells.get(step, {}), outcomes.get(step, ""))
        else:
            yield ComparedLine(name, cells, {}, "unchanged" if number else "")
    yield from left_out_before(len(key) + 1)


def _outcomes(run: Run, found: WrittenRun) -> dict[int, str]:
    """Say how each correction fared. Those that a student's own run had no need of are omitted."""
    key, written = run.trace.steps, found.steps
    outcomes = {step: "unreadable" for step in found.numbers if step not in written}
    earned, settled = _credited_steps(run, key, written) if written else ([False] * len(key), False)
    for step, (true, is_earned) in enumerate(zip(key, earned, strict=True), 1):
        if is_earned:
            outcomes[step] = "right" if _matches(written[step], true) else "follows"
        elif step in written:
            outcomes[step] = "wrong"
        elif not (settled and step > max(written)):
            outcomes.setdefault(step, "missing")
    if all(earned):  # after a slip, further corrections may well be needed
        outcomes |= {step: "extra" for step in written if step > len(key)}
    return outcomes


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
