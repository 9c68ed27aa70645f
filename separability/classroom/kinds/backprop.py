"""One step of backpropagation by hand."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any, Self

import numpy as np

from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Number, approximate, fraction_text, parse
from separability.classroom.kinds.exercise import ExerciseSpec, two_column_table, without_figures
from separability.classroom.kinds.network_values import Worksheet, stored_network
from separability.classroom.kinds.problems import as_exercise_problem
from separability.learners.rules.backprop import Backprop, backprop
from separability.model.convention import Convention, Tie
from separability.model.nonlinear.network import Network
from separability.model.nonlinear.unit import Unit
from separability.model.problems.points import Points
from separability.model.problems.problem import Problem
from separability.reports import formulas as f
from separability.reports.document import Blank, Block, Text
from separability.reports.sections.network import units_table
from separability.reports.sections.worked_step import step_blocks
from separability.reports.voice import Voice
from separability.support.errors import InputError

_TENTHS = [Fraction(k, 10) for k in range(-9, 10) if k]
_INPUTS = (-1, Fraction(-1, 2), Fraction(1, 2), 1, 2)  # never 0, which would leave a weight alone
_LEAST_UPDATE = 4  # tolerances by which a weight must move, so that leaving it alone earns nothing


@dataclass(frozen=True)
class BackpropExercise(Worksheet):
    """Work one step of backpropagation. Its problem is one row, whose class is the target."""

    kind = "backprop"
    assignment_keys = ("network", "rate")
    tolerance = 0.001

    rate: Number

    @classmethod
    def draw(cls, rng: Random, spec: ExerciseSpec) -> Self:
        """Draw a row and a network, trying for a step that changes every weight noticeably."""
        for _ in range(200):
            network = spec.network or _random_network(rng, spec.convention.tie)
            if len(network.outputs) != 1:
                raise InputError("a network for one step of backpropagation has one output")
            x, target = [rng.choice(_INPUTS) for _ in network.inputs], rng.randrange(2)
            row = as_exercise_problem(
                Points.of(Matrix.of([x]), np.array([bool(target)]), network.inputs)
            )
            convention = Convention(spec.convention.tie, spec.convention.bias)
            found = cls(row, convention, network, spec.rate or Fraction(1, 2))
            step = found.run.steps[0]
            moves = (
                w - step.before[u][s] for u, own in step.weights.items() for s, w in own.items()
            )
            if min(map(abs, moves)) > _LEAST_UPDATE * cls.tolerance:
                break
        return found

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"rate": fraction_text(self.rate)}

    @classmethod
    def from_json(cls, problem: Problem, convention: Convention, fields: dict[str, Any]) -> Self:
        network = stored_network(problem, convention, fields)
        return cls(problem, convention, network, parse(fields["rate"]))

    @property
    def difficulty(self) -> Hashable:
        return None

    @cached_property
    def run(self) -> Backprop:
        """The correct step of backpropagation."""
        return backprop(
            self.network, [self.problem.point(0)], [[self.problem.positives]], rate=self.rate
        )

    def values(self, own: Mapping[str, Number]) -> dict[str, float]:
        """Compute the activations, deltas and new weights, each from the student's earlier ones."""
        units, values = self.network.units, dict[str, float]()
        inputs = zip(self.network.inputs, map(approximate, self.problem.point(0)), strict=True)
        known, weights = dict(inputs) | {"": 1.0}, self.run.steps[0].before

        def note(part: str, value: float) -> None:
            values[part], known[part] = value, approximate(own[part]) if part in own else value

        with np.errstate(all="ignore"):
            for unit in units:
                total = sum(w * known[source] for source, w in weights[unit.name].items())
                note(unit.name, float(unit.kind.in_floats(total)))
        for unit in reversed(units):
            assert unit.kind.slope
            slope = unit.kind.slope(known[unit.name])
            note(f"δ({unit.name})", self._error_signal(unit.name, known) * slope)
        for unit in reversed(units):
            for source, w in weights[unit.name].items():
                note(
                    _part(unit.name, source),
                    w - self.run.rate * known[f"δ({unit.name})"] * known[source],
                )
        return values

    def _error_signal(self, unit: str, known: Mapping[str, float]) -> float:
        """Return the error's derivative by a unit's value, from the `known` values and deltas."""
        weights = self.run.steps[0].before
        if downstream := [name for name, own in weights.items() if unit in own]:
            return sum(weights[name][unit] * known[f"δ({name})"] for name in downstream)
        return known[unit] - self.problem.positives

    def slips(self, own: Mapping[str, Number]) -> dict[str, dict[str, float]]:
        """Return deltas with the sign reversed or no slope, and weights that went uphill."""
        following, before = self.values(own), self.run.steps[0].before
        known = following | {part: approximate(value) for part, value in own.items()}
        signals = {f"δ({unit})": self._error_signal(unit, known) for unit in before}
        sloped = [part for part in signals if signals[part] != following[part]]
        return {
            "delta_sign": {part: -following[part] for part in signals},
            "no_slope": {part: signals[part] for part in sloped},
            "sign_and_slope": {part: -signals[part] for part in sloped},
            "update_sign": {
                _part(unit, source): 2 * w - following[_part(unit, source)]
                for unit, weights in before.items()
                for source, w in weights.items()
            },
        }

    def untouched_values(self) -> dict[str, float]:
        """Return the unchanged weights, and deltas of 0."""
        before = self.run.steps[0].before
        weights = {
            _part(unit, source): w for unit, own in before.items() for source, w in own.items()
        }
        return weights | {f"δ({unit})": 0.0 for unit in before}

    def question(self, say: Voice) -> Iterator[Block]:
        pairs = zip(self.network.inputs, self.problem.point(0), strict=True)
        inputs = [f.name(name) + f.operator("=") + f.number(x) for name, x in pairs]
        yield say.paragraph(
            "sheet.ask_backprop",
            "sheet.backprop_names",
            inputs=f.vector(inputs),
            target=self.problem.positives,
            rate=f.number(self.rate),
            tolerance=f.value(self.tolerance),
        )
        yield units_table(say, self.network)

    def answer_form(self, say: Voice) -> Iterator[Block]:
        pairs: list[list[Text]] = [
            [part, Blank(part, "value", width=10)] for part in self.values({})
        ]
        yield two_column_table(["", say("column.value")], pairs)

    def worked_solution(self, say: Voice) -> Iterator[Block]:
        yield from without_figures(step_blocks(say, self.run, self.run.steps[0]))


def _part(unit: str, source: str) -> str:
    """Name the part of the answer that holds a weight, or the bias if `source` is empty."""
    return f"w({unit}, {source})" if source else f"b({unit})"


def _random_network(rng: Random, tie: Tie) -> Network:
    """Draw a 2-2-1 sigmoid network whose weights are nonzero tenths."""
    inputs, hidden = ("x1", "x2"), ("h1", "h2")
    units = [
        Unit(
            name,
            "sigmoid",
            {source: rng.choice(_TENTHS) for source in sources},
            rng.choice(_TENTHS),
        )
        for name, sources in (("h1", inputs), ("h2", inputs), ("y", hidden))
    ]
    return Network.of(inputs, units, tie)
