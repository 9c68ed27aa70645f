"""Why a neuron or a network is wrong. A cause is named only where nothing else explains it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from separability.arithmetic.numbers import Number
from separability.checker.fast import failures, wrong_rows
from separability.model.convention import Convention, Tie, is_right
from separability.model.neuron import Neuron
from separability.model.nonlinear.network import Network
from separability.model.problems.problem import Problem

type Units = Sequence[Neuron]
"""As written: on the fed inputs, with the output neuron last."""

type Constraints = list[tuple[Sequence[Number], bool]]
"""Points, and whether a unit must fire on each."""

_TIES: dict[str, Tie] = {"ties_fire": "fires", "ties_silent": "silent"}
# Past these sizes, the search for one value to change would be slow.
_SEARCHED_ROWS = 64
_SEARCHED_UNITS = 8


def as_network(units: Units, tie: Tie) -> Network:
    *hidden, output = (Neuron(unit.weights, unit.threshold, tie) for unit in units)
    return Network(hidden, output)


def failing_rows(problem: Problem, units: Units, convention: Convention) -> list[int]:
    """Return the rows that a student's neuron or network misclassifies."""
    if len(units) == 1:  # this way a table's rows need not be listed
        plain = Neuron(*convention.to_plain(units[0].weights, units[0].threshold), convention.tie)
        return list(wrong_rows(problem, plain).tolist())
    network = as_network(units, convention.tie)
    wrong = failures(convention.feed(problem).points, network, network.outputs[0])
    return list(problem.rows[wrong].tolist())


def cause_of(problem: Problem, units: Units, convention: Convention, intercept: bool = True) -> str:
    """Name the one misconception that explains a wrong attempt, or "one_value" or "other".

    With no `intercept`, a rule for ties explains nothing, since it can change the verdict.
    """
    for cause, tie in _TIES.items() if intercept else ():
        if not failing_rows(problem, units, replace(convention, tie=tie)):
            return cause
    explanations = [
        (cause, changed)
        for cause, changed, read_as in _misconceptions(problem, units, convention)
        if not failing_rows(problem, changed, read_as)
    ]
    if len(problem) > _SEARCHED_ROWS or len(units) > _SEARCHED_UNITS:
        return "other"
    one_will_do = single_value_fix(problem, units, convention, intercept)
    if len(explanations) == 1 and (not one_will_do or _differences(units, explanations[0][1]) == 1):
        return explanations[0][0]
    return "one_value" if one_will_do else "other"


def _misconceptions(
    problem: Problem, units: Units, convention: Convention
) -> Iterator[tuple[str, Units, Convention]]:
    """Yield each common misconception, with the units and convention that were perhaps meant."""
    *first, last = units
    yield "reversed", [Neuron([-w for w in u.weights], -u.threshold) for u in units], convention
    offset = "threshold_for_bias" if convention.bias else "bias_for_threshold"
    yield offset, [Neuron(unit.weights, -unit.threshold) for unit in units], convention
    backwards = [Neuron(unit.weights[::-1], unit.threshold) for unit in first or units]
    yield "backwards", [*backwards, last] if first else backwards, convention
    if problem.is_boolean or problem.points.matrix.is_binary:
        yield "coding", units, replace(convention, bipolar=not convention.bipolar)


def _differences(units: Units, others: Units) -> int:
    """Count the weights and thresholds in which two attempts differ."""
    values, changed = (
        [v for u in each for v in (*u.weights, u.threshold)] for each in (units, others)
    )
    return sum(a != b for a, b in zip(values, changed, strict=True))


def single_value_fix(
    problem: Problem, units: Units, convention: Convention, intercept: bool = True
) -> tuple[int, int] | None:
    """Find one weight or threshold whose change alone would make the attempt right.

    It returns the unit's index and the value's, where the threshold comes last, or None if there is
    none.
    """
    for k in reversed(range(len(units))):
        if (constraints := _constraints(problem, units, k, convention)) is not None:
            for j in reversed(range(len(units[k].weights) + intercept)):
                if _can_satisfy(units[k], j, constraints, convention.tie):
                    return k, j
    return None


def _constraints(
    problem: Problem, units: Units, k: int, convention: Convention
) -> Constraints | None:
    """Return what unit k must output if the others stay as they are; None if nothing would do."""
    *hidden, output = units
    tie = convention.tie
    constraints: Constraints = []
    for row in problem.rows.tolist():
        x, fires = convention.feed_row(problem.point(row)), bool(problem.label(row))
        leads = [unit.total(x) - unit.threshold for unit in hidden]
        if tie == "wrong" and 0 in leads[:k] + leads[k + 1 :]:
            return None
        bits = [int(is_right(lead, True, tie)) for lead in leads]
        if k == len(hidden):
            constraints.append((bits or x, fires))
            continue
        totals = [output.total([*bits[:k], bit, *bits[k + 1 :]]) for bit in (0, 1)]
        serves = [is_right(total - output.threshold, fires, tie) for total in totals]
        if not any(serves):
            return None
        if not all(serves):
            constraints.append((x, serves[1]))
    return constraints


def _can_satisfy(unit: Neuron, j: int, constraints: Constraints, tie: Tie) -> bool:
    """Whether changing only the unit's value j can satisfy all the constraints.

    Nothing changes between the amounts at which some row ties, so a few trials settle it.
    """
    rows = [(unit.total(x) - unit.threshold, (*x, -1)[j], fires) for x, fires in constraints]
    ties = sorted({Fraction(-lead, slope) for lead, slope, _ in rows if slope}) or [Fraction(0)]
    trials = [ties[0] - 1, *ties, *((a + b) / 2 for a, b in pairwise(ties)), ties[-1] + 1]
    return any(
        all(is_right(lead + change * slope, fires, tie) for lead, slope, fires in rows)
        for change in trials
    )
