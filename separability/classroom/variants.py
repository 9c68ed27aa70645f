"""The three kinds of exercise, and how a student's variant of each is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from random import Random
from typing import Literal

from separability.arithmetic import bitsets
from separability.arithmetic.numbers import Number, absolute
from separability.learners.rules.delta import delta_rule
from separability.learners.rules.perceptron import perceptron
from separability.learners.trace import Trace
from separability.model.convention import Convention
from separability.model.table import TruthTable
from separability.solver.verdict import solve
from separability.support.errors import InputError

Kind = Literal["inequalities", "training", "network"]
Rule = Literal["delta", "perceptron"]

KINDS: tuple[Kind, ...] = ("inequalities", "training", "network")
TOLERANCE = Fraction(1, 200)  # so that values rounded to two decimals pass
_ATTEMPTS = 20_000


@dataclass(frozen=True)
class Exercise:
    """Only a "training" exercise has a rule, starting values, a constant and an order of rows."""

    kind: Kind
    table: TruthTable
    convention: Convention
    rule: Rule = "delta"
    start: tuple[Number, ...] = ()  # the weights, then the threshold
    constant: Number = 1
    order: tuple[int, ...] = ()

    def run(self, most: int, start: Sequence[Number] = (), after: int | None = None) -> Trace:
        """The rule's run; or its run from other values, going on after a given row."""
        *weights, threshold = start or self.start
        turn = 0 if after is None else self.order.index(after) + 1
        order, convention = self.order[turn:] + self.order[:turn], self.convention
        if self.rule == "delta":
            given = self.table, weights, threshold, self.constant, order
            return delta_rule(*given, convention=convention, damped=False, max_steps=most)
        given = self.table, weights, -threshold, self.constant, order
        return perceptron(*given, convention=convention, max_steps=most)


def draw(
    kind: Kind, rng: Random, n: int, convention: Convention, rule: Rule, corrections: int
) -> Exercise:
    if kind == "training":
        return _training(rng, n, convention, rule, corrections)
    separable = kind == "inequalities" and rng.random() < 0.5
    return Exercise(kind, _table(rng, n, separable), convention)


def _table(rng: Random, n: int, separable: bool) -> TruthTable:
    """Every input matters, and a table that is not separable takes just two hidden neurons."""
    while True:
        on = _threshold_rows(rng, n)
        if not separable:
            other = _threshold_rows(rng, n)
            on = on & other if rng.random() < 0.5 else on | other
        changes = [
            (on ^ on >> (1 << n - 1 - i)) & zero for i, zero in enumerate(bitsets.zero_rows(n))
        ]
        if all(changes) and solve(table := TruthTable.of(n, on)).separable == separable:
            return table


def _threshold_rows(rng: Random, n: int) -> int:
    weights = [rng.randint(-3, 3) for _ in range(n)]
    low, high = sum(w for w in weights if w < 0), sum(w for w in weights if w > 0)
    return bitsets.at_least(weights, rng.randint(low, high))


def _training(
    rng: Random, n: int, convention: Convention, rule: Rule, corrections: int
) -> Exercise:
    """Start near a solution, so that a run of the right length turns up soon."""
    unit, constant = (Fraction(1, 10), Fraction(1, 10)) if rule == "delta" else (Fraction(1), 1)
    reach = 10 if rule == "delta" else 4
    for attempt in count():
        if attempt % 20 == 0:
            table = _table(rng, n, True)
            neuron = solve(table).neuron
            assert neuron is not None
            goal = (*neuron.weights, convention.fed_threshold(neuron.weights, neuron.threshold))
        if attempt == _ATTEMPTS:
            break
        pull = Fraction(reach * rng.randint(0, 3), 4) / max(map(absolute, goal))
        near = [round(value * pull) + rng.randint(-reach // 2, reach // 2) for value in goal]
        start = tuple(unit * max(-reach, min(reach, value)) for value in near)
        order = tuple(rng.sample(range(2**n), 2**n))
        exercise = Exercise("training", table, convention, rule, start, constant, order)
        trace = exercise.run(corrections)
        fits = trace.converged and trace.corrections == corrections
        if fits and all(1000 % step.correction.denominator == 0 for step in trace.steps):
            return exercise
    raise InputError(f"no run of just {corrections} short corrections turned up; ask for fewer")
