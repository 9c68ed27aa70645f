"""Give one new feature that makes a table separable, and the neuron that then computes it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import combinations_with_replacement
from random import Random
from typing import Self

from separability.analysis.lowest_degree import lowest_degree
from separability.classroom.kinds.answers import Lines, Unreadable, read_neuron
from separability.classroom.kinds.attempts import mark_units
from separability.classroom.kinds.credit import Credit, Mark, unreadable, wrong
from separability.classroom.kinds.exercise import Exercise, ExerciseSpec, Key, without_figures
from separability.classroom.kinds.problems import not_separable
from separability.model.names import numbered
from separability.model.neuron import Neuron
from separability.model.nonlinear.features import lifted
from separability.model.problems.recoded import Lifted
from separability.reports import formulas as f
from separability.reports.document import Blank, Block
from separability.reports.sections.features import lifting_blocks
from separability.reports.voice import Voice
from separability.solver.verdict import solve
from separability.support.errors import InputError


class FeatureExercise(Exercise):
    """Give a feature that makes the table separable, and a neuron that uses it."""

    kind = "feature"
    assignment_keys = ("problem", "inputs")

    @classmethod
    def draw(cls, rng: Random, spec: ExerciseSpec) -> Self:
        """Take the teacher's problem, or draw a table for which a product of two inputs will do."""
        while True:
            found = cls(not_separable(rng, spec.inputs, spec.problem), spec.convention)
            if spec.problem is not None or found._separating_product():
                return found

    def _lifted_by(self, feature: str) -> Lifted:
        """Return the problem with this expression as a further input, z.

        In it, the inputs go by their own names, or as x1, x2 and so on.
        """
        fed = self.convention.feed(self.problem)
        inputs = [f'v{j} = "{name}"' for j, name in enumerate(fed.inputs)]
        found = lifted(fed, [*inputs, f"z = {feature}"])
        found.inputs = (*numbered(fed.dimension), "z")
        return found

    def _separating_product(self) -> str | None:
        """Find a product of two inputs that makes the problem separable, if there is one."""
        products = map("*".join, combinations_with_replacement(numbered(self.problem.dimension), 2))
        return next((product for product in products if solve(self._lifted_by(product))), None)

    @cached_property
    def feature(self) -> str:
        """The answer key's feature: a product, or a separating polynomial's nonlinear terms."""
        if product := self._separating_product():
            return product
        terms = lowest_degree(self.convention.feed(self.problem), timeout=None).terms
        curved = (
            ("*".join(f"x{j + 1}" for j in term), c) for term, c in terms.items() if len(term) > 1
        )
        return " ".join(f"{c:+}*{product}" for product, c in curved).lstrip("+")

    @property
    def neuron(self) -> Neuron:
        """The answer key's neuron, on the inputs and the feature."""
        neuron = solve(self._lifted_by(self.feature)).neuron
        assert neuron
        return neuron

    def question(self, say: Voice) -> Iterator[Block]:
        yield say.paragraph("sheet.ask_feature", weight=f.weights(self.problem.dimension + 1)[-1])
        yield self.problem_table(say)

    def answer_form(self, say: Voice) -> Iterator[Block]:
        part = say.language("book.answer")
        yield say.paragraph("sheet.feature_is", [Blank(part, "value", "feature", width=28)])
        yield self.neuron_form(say, part, self.problem.dimension + 1)

    def answer_key(self, say: Voice) -> Key:
        cells = self.cells(self.neuron.weights, self.neuron.threshold)
        return {say.language("book.answer"): cells | {"value": self.feature}}

    def worked_solution(self, say: Voice) -> Iterator[Block]:
        yield say.paragraph("sheet.feature_is", [self.feature])
        yield from without_figures(
            lifting_blocks(say.on_fed, self._lifted_by(self.feature), self.neuron)
        )

    def canonical_part(self, written: str) -> str:
        return "answer"

    def _normalised(self, feature: str) -> str:
        """Normalise a student's feature for the parser.

        It loses a leading `z =`, decimal commas become points, and `X_1` becomes `x1` unless it is
        an input's name.
        """
        feature = re.sub(r"(?<=\d),(?=\d)", ".", re.sub(r"^\s*[^\W\d]\w*\s*=", "", feature))
        own = self.problem.inputs
        return re.sub(r"[xX]_?(\d)", lambda m: m[0] if m[0] in own else f"x{m[1]}", feature)

    def grade(self, say: Voice, lines: Lines, credit: Credit) -> Mark:
        """Give partial credit for a feature that suffices, and the rest for the neuron."""
        line, say = lines["answer"], say.on_fed
        try:
            problem = self._lifted_by(self._normalised(line.cells["value"]))
        except KeyError, InputError:
            raise Unreadable.cell(say, line, "value") from None
        if proof := solve(problem).proof:
            return wrong(
                say, "weak_feature", say("mark.weak_feature", rows=say.rows(problem, proof.rows))
            )
        try:
            mark = mark_units(say, problem, [read_neuron(say, line, problem.dimension)], credit)
        except Unreadable as error:
            mark = unreadable(error)
        feedback = [say("mark.good_feature"), *mark.feedback] if mark.cause else mark.feedback
        return replace(
            mark, score=credit.feature + (1 - credit.feature) * mark.score, feedback=feedback
        )
