"""A neuron with no bias: give its weights, or name rows that rule them out."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import product
from random import Random
from typing import Self

import numpy as np

from separability.arithmetic.numbers import Number
from separability.checker.fast import Certificate
from separability.classroom.kinds.answers import Line, read_number
from separability.classroom.kinds.credit import Credit, Mark, wrong
from separability.classroom.kinds.exercise import ExerciseSpec
from separability.classroom.kinds.inequalities import InequalitiesExercise
from separability.classroom.kinds.problems import as_exercise_problem
from separability.model.neuron import Neuron
from separability.model.problems.points import Points
from separability.model.problems.problem import Problem
from separability.model.proof import Proof
from separability.reports import formulas as f
from separability.reports.document import Block, Table
from separability.reports.voice import Voice
from separability.solver.verdict import solve

_GRID = [point for point in product(range(-3, 4), repeat=2) if any(point)]
_POINTS = 5


class NoBiasExercise(InequalitiesExercise):
    """Write the inequalities of a neuron with no bias, and solve them or name rows that clash."""

    kind = "no-bias"
    assignment_keys = ("problem", "separable")
    intercept = False
    works_out_proof = True

    @classmethod
    def draw(cls, rng: Random, spec: ExerciseSpec) -> Self:
        """Take the teacher's problem, or draw points. A tie is wrong, whatever the sheet's rule."""
        if (problem := spec.problem) is None:
            separable = rng.random() < 0.5 if spec.separable is None else spec.separable
            problem = _random_points(rng, separable)
        return cls(problem, replace(spec.convention.on(problem), tie="wrong"))

    @cached_property
    def answer(self) -> Certificate:
        """The key's proof by row number, or its neuron as it reads inputs of 0 and 1."""
        found = solve(self.convention.feed(self.problem), intercept=False).certificate
        if isinstance(found, Neuron):
            return Neuron(found.weights, Fraction(sum(found.weights), 2) * self.convention.bipolar)
        return found.by_number(self.problem.rows) if self.convention.bipolar else found

    @property
    def difficulty(self) -> Hashable:
        return len(self.answer.rows) if isinstance(self.answer, Proof) else "weights"

    def question(self, say: Voice) -> Iterator[Block]:
        yield say.paragraph("sheet.ask_no_bias", say.rule(self.problem))
        yield say.paragraph("sheet.ask_inequalities", count=self.most_rows)
        yield self.problem_table(say)

    def neuron_form(self, say: Voice, part: str, size: int) -> Table:
        return Table([*f.weights(size)], [self.blanks(part, size)[:size]], "c" * size)

    def cells(self, weights: Sequence[Number], threshold: Number) -> dict[str, str]:
        return dict(list(super().cells(weights, threshold).items())[:-1])

    def _mark_weights(self, say: Voice, line: Line, credit: Credit) -> Mark:
        """Mark weights, which earn nothing beside a threshold or a bias other than 0."""
        if any(read_number(say, line, column) for column in ("t", "b") if column in line.cells):
            return wrong(say, "has_bias", say("mark.has_bias"))
        return super()._mark_weights(say, line, credit)

    def _neuron_for(self, rows: list[int]) -> Neuron | None:
        chosen = self.convention.feed(self.problem.take(np.array(rows)))
        return solve(chosen, intercept=False).neuron


def _random_points(rng: Random, separable: bool) -> Problem:
    """Draw points that some line separates; and one through the origin, if `separable`."""
    while True:
        X, labels = sorted(rng.sample(_GRID, _POINTS)), [rng.randrange(2) for _ in range(_POINTS)]
        if (
            2 <= sum(labels) <= _POINTS - 2
            and solve(X, labels)
            and solve(X, labels, intercept=False).separable == separable
        ):
            return as_exercise_problem(Points(X, labels))
