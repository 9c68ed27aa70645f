"""Points in the plane: give a line that parts them, or name points that no line can part."""

from collections.abc import Hashable, Iterator
from itertools import product
from random import Random
from typing import Self

from separability.classroom.kinds.exercise import ExerciseSpec
from separability.classroom.kinds.inequalities import InequalitiesExercise
from separability.classroom.kinds.problems import as_exercise_problem
from separability.figures import gallery
from separability.model.problems.points import Points
from separability.model.proof import Proof
from separability.reports.document import Block
from separability.reports.voice import Voice
from separability.solver.verdict import solve
from separability.support.errors import InputError

_GRID = range(6)  # coordinates that are easy to plot by hand
_POINTS = 8


class PointsExercise(InequalitiesExercise):
    """Give a line that separates points in the plane, or name points that rule one out."""

    kind = "points"
    assignment_keys = ("problem", "separable")

    @classmethod
    def draw(cls, rng: Random, spec: ExerciseSpec) -> Self:
        """Draw grid points labelled by a slanting line, with one label flipped if not separable."""
        if spec.problem is not None:
            if spec.problem.dimension != 2:
                raise InputError("points in the plane have two inputs")
            return cls(spec.problem, spec.convention.on(spec.problem))
        separable = rng.random() < 0.5 if spec.separable is None else spec.separable
        while True:
            X = sorted(rng.sample(list(product(_GRID, repeat=2)), _POINTS))
            a, b = (rng.choice((-2, -1, 1, 2)) for _ in range(2))
            sums = [a * x + b * y for x, y in X]
            labels = [int(total >= sorted(sums)[_POINTS // 2]) for total in sums]
            if not separable:
                labels[rng.randrange(_POINTS)] ^= 1
            if 3 <= sum(labels) <= _POINTS - 3 and solve(X, labels).separable == separable:
                problem = as_exercise_problem(Points(X, labels))
                return cls(problem, spec.convention.on(problem))

    @property
    def asked_rows(self) -> list[int]:
        return []

    @property
    def difficulty(self) -> Hashable:
        return len(self.answer.rows) if isinstance(self.answer, Proof) else "weights"

    def question(self, say: Voice) -> Iterator[Block]:
        yield say.paragraph("sheet.ask_points", count=self.most_rows)
        yield self.problem_table(say)
        fed = self.convention.feed(self.problem)
        yield say.figure("points", lambda words: gallery.on_grid(fed, words))
