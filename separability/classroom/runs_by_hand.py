"""A rule's run that is short enough to do by hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from separability.arithmetic.numbers import Number, absolute
from separability.classroom.drawing import random_table
from separability.learners.lookup import neuron_rule
from separability.learners.rule import Settings
from separability.learners.trace import Trace
from separability.model.convention import Convention
from separability.model.table import TruthTable
from separability.solver.verdict import solve
from separability.support.errors import InputError

TOLERANCE = Fraction(1, 200)  # so that values rounded to two decimals pass
_ATTEMPTS, _ATTEMPTS_PER_TABLE = 20_000, 20


@dataclass(frozen=True)
class Run:
    table: TruthTable
    convention: Convention
    rule: str
    start: tuple[Number, ...]  # the weights, then the threshold
    constant: Number
    order: tuple[int, ...]

    def run(self, most: int, start: Sequence[Number] = (), after: int | None = None) -> Trace:
        """The rule's run; or its run from other values, going on after a given row."""
        *weights, threshold = start or self.start
        turn = 0 if after is None else self.order.index(after) + 1
        order = self.order[turn:] + self.order[:turn]
        settings = Settings(
            self.convention, weights, threshold, self.constant, order, max_steps=most, literal=True
        )
        trace: Trace = neuron_rule(self.rule).run(self.table, settings)
        return trace


def random_run(rng: Random, n: int, convention: Convention, rule: str, corrections: int) -> Run:
    """Start near a solution, so that a run of the right length turns up soon."""
    by_hand = neuron_rule(rule).by_hand
    reach = by_hand.reach
    for attempt in range(_ATTEMPTS):
        if attempt % _ATTEMPTS_PER_TABLE == 0:
            table = random_table(rng, n, True)
            neuron = solve(table).neuron
            assert neuron is not None
            goal = (*neuron.weights, neuron.fed(convention).threshold)
        pull = Fraction(reach * rng.randint(0, 3), 4) / max(map(absolute, goal))
        near = [round(value * pull) + rng.randint(-reach // 2, reach // 2) for value in goal]
        start = tuple(by_hand.unit * max(-reach, min(reach, value)) for value in near)
        order = tuple(rng.sample(range(2**n), 2**n))
        found = Run(table, convention, rule, start, by_hand.constant, order)
        trace = found.run(corrections)
        fits = trace.converged and trace.corrections == corrections
        if fits and all(1000 % step.correction.denominator == 0 for step in trace.steps):
            return found
    raise InputError(f"no run of just {corrections} short corrections turned up; ask for fewer")
