"""Points in the plane: give a line that parts them, or name points that no line can part."""

from collections.abc import Hashable, Iterator
from itertools import product
from random import Random
from typing import Self

from separability.classroom.kinds.exercise import Wishes
from separability.classroom.kinds.inequalities import InequalitiesExercise
from separability.classroom.kinds.problems import posed
from separability.figures import gallery
from separability.model.problems.points import Points
from separability.model.proof import Proof
from separability.reports.document import Block
from separability.reports.voice import Voice
from separability.solver.verdict import solve
from separability.support.errors import InputError

_GRID, _POINTS = range(6), 8


class PointsExercise(InequalitiesExercise):
    kind = "points"
    takes = ("problem", "separable")

    @classmethod
    def draw(cls, rng: Random, wishes: Wishes) -> Self:
        """A slanting line of small weights labels the points. One change may then spoil it."""
        if wishes.problem is not None:
            if wishes.problem.dimension != 2:
                raise InputError("points in the plane have two inputs")
            return cls(wishes.problem, wishes.convention.on(wishes.problem))
        separable = rng.random() < 0.5 if wishes.separable is None else wishes.separable
        while True:
            X = sorted(rng.sample(list(product(_GRID, repeat=2)), _POINTS))
            a, b = (rng.choice((-2, -1, 1, 2)) for _ in range(2))
            sums = [a * x + b * y for x, y in X]
            labels = [int(total >= sorted(sums)[_POINTS // 2]) for total in sums]
            if not separable:
                labels[rng.randrange(_POINTS)] ^= 1
            if 3 <= sum(labels) <= _POINTS - 3 and solve(X, labels).separable == separable:
                problem = posed(Points(X, labels))
                return cls(problem, wishes.convention.on(problem))

    @property
    def asked_rows(self) -> list[int]:
        return []

    @property
    def difficulty(self) -> Hashable:
        return len(self.answer.rows) if isinstance(self.answer, Proof) else "weights"

    def question(self, say: Voice) -> Iterator[Block]:
        yield say.paragraph("sheet.ask_points", count=self.problem.dimension + 2)
        yield self.given_rows(say)
        fed = self.convention.feed(self.problem)
        yield say.figure("points", lambda words: gallery.on_grid(fed, words))
