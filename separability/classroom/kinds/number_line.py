"""Points on a line: give a weight and a threshold, or name points that no threshold can part."""

from collections.abc import Hashable, Iterator
from random import Random
from typing import Self

from separability.classroom.kinds.exercise import ExerciseSpec
from separability.classroom.kinds.inequalities import InequalitiesExercise
from separability.classroom.kinds.problems import as_exercise_problem
from separability.model.problems.points import Points
from separability.model.proof import Proof
from separability.reports.document import Block
from separability.reports.voice import Voice
from separability.support.errors import InputError

_VALUES = range(-6, 7)
_POINTS = 5


class NumberLineExercise(InequalitiesExercise):
    """Write the inequalities of a neuron with one input, and solve them or name rows that clash."""

    kind = "number-line"
    assignment_keys = ("problem", "separable")
    works_out_proof = True

    @classmethod
    def draw(cls, rng: Random, spec: ExerciseSpec) -> Self:
        """Draw integers whose class changes once along the line, or twice if not separable."""
        if (problem := spec.problem) is None:
            separable = rng.random() < 0.5 if spec.separable is None else spec.separable
            cuts, first = rng.sample(range(1, _POINTS), 1 if separable else 2), rng.randrange(2)
            values = sorted(rng.sample(_VALUES, _POINTS))
            rows = [(x, (first + sum(k >= cut for cut in cuts)) % 2) for k, x in enumerate(values)]
            rng.shuffle(rows)  # so that the table does not show the answer
            problem = as_exercise_problem(Points([[x] for x, _ in rows], [y for _, y in rows]))
        elif problem.dimension != 1:
            raise InputError("points on a line have one input")
        return cls(problem, spec.convention.on(problem))

    @property
    def difficulty(self) -> Hashable:
        return isinstance(self.answer, Proof)

    def question(self, say: Voice) -> Iterator[Block]:
        yield say.paragraph("sheet.ask_number_line", count=self.most_rows)
        yield self.problem_table(say)
