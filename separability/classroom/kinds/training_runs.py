"""A learning rule's run that is short enough to do by hand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from random import Random

from separability.arithmetic.numbers import Number, absolute
from separability.classroom.kinds.exercise import ExerciseSpec
from separability.classroom.kinds.problems import random_table
from separability.learners.rule import Settings
from separability.learners.rules import neuron_rule
from separability.learners.trace import Trace
from separability.model.convention import Convention
from separability.model.problems.problem import Problem
from separability.solver.verdict import solve
from separability.support.errors import InputError

TOLERANCE = Fraction(1, 200)  # so that values rounded to two decimals pass
MOST_CORRECTIONS = 8  # that a teacher may ask of a random run
MOST_STEPS = 16  # of a run on the teacher's own settings
_ATTEMPTS = 20_000  # random starts that are tried before giving up
_ATTEMPTS_PER_TABLE = 20  # after which another table is drawn
_ATTEMPTS_IF_GIVEN = 400  # the teacher's own problem may have no run of the right length


@dataclass(frozen=True)
class Run:
    """The settings that determine a training run. `constant` is the learning rate."""

    problem: Problem
    convention: Convention
    rule: str
    start: tuple[Number, ...]  # the weights, then the threshold
    constant: Number
    order: tuple[int, ...]
    length: int = 0  # if only the first steps are asked for

    @cached_property
    def trace(self) -> Trace:
        """The correct run, for the answer key."""
        return self.run(self.length or MOST_STEPS)

    def run(self, most: int, start: Sequence[Number] = (), after: int | None = None) -> Trace:
        """Run the rule for at `most` so many steps, optionally from another `start` and row.

        It then goes on with the row that comes `after` the given one.
        """
        *weights, threshold = start or self.start
        turn = 0 if after is None else self.order.index(after) + 1
        order = self.order[turn:] + self.order[:turn]
        settings = Settings(
            self.convention, weights, threshold, self.constant, order, max_steps=most, literal=True
        )
        # Each pass has a step, so this many passes never end the run before its steps do.
        trace: Trace = neuron_rule(self.rule).run(self.problem, replace(settings, epochs=most + 1))
        return trace


def random_run(rng: Random, spec: ExerciseSpec) -> Run:
    """Draw a run that converges after just the number of corrections asked for.

    If the teacher's settings allow none, the exercise may ask only for a run's first steps.
    """
    problem, corrections, most = spec.problem, spec.corrections, 0
    for attempt in range(_ATTEMPTS if problem is None else _ATTEMPTS_IF_GIVEN):
        if attempt % _ATTEMPTS_PER_TABLE == 0:
            table = random_table(rng, spec.inputs, True) if problem is None else problem
            neuron = solve(table).neuron
            goal = (*neuron.weights, neuron.fed(spec.convention).threshold) if neuron else ()
        found = _run_near(rng, table, goal, spec)
        trace = found.run(corrections)
        if trace.corrections >= most:
            longest, most = found, trace.corrections
        if trace.walk.always or spec.start:
            break
        fits = trace.corrections == corrections and (trace.converged or not goal)
        if fits and (spec.rate or all(1000 % s.correction.denominator == 0 for s in trace.steps)):
            break
    else:
        if problem is None:
            raise InputError(
                f"no run of just {corrections} short corrections turned up; ask for fewer"
            )
        found, trace = longest, longest.run(corrections)
    if not trace.corrections:
        raise InputError("the starting values are right already; give others")
    is_whole = found.trace.converged and not trace.walk.always
    return found if is_whole else replace(found, length=corrections)


def _run_near(rng: Random, problem: Problem, goal: tuple[Number, ...], spec: ExerciseSpec) -> Run:
    """Draw a run that starts near the solution `goal`, so that a short one turns up soon."""
    by_hand, goal = neuron_rule(spec.rule).by_hand, goal or (1,) * (problem.dimension + 1)
    reach = by_hand.reach
    pull = Fraction(reach * rng.randint(0, 3), 4) / max(map(absolute, goal))
    near = [round(value * pull) + rng.randint(-reach // 2, reach // 2) for value in goal]
    start = tuple(by_hand.unit * max(-reach, min(reach, value)) for value in near)
    order = tuple(rng.sample(problem.rows.tolist(), len(problem)))
    order = tuple(problem.rows.tolist()) if spec.start else order
    constant = spec.rate or by_hand.constant
    return Run(
        problem,
        spec.convention,
        spec.rule,
        spec.start or start,
        constant,
        spec.order or order,
    )
