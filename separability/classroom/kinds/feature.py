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
from separability.classroom.kinds.exercise import Exercise, Key, Wishes, without_figures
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
    kind = "feature"
    takes = ("problem", "inputs")

    @classmethod
    def draw(cls, rng: Random, wishes: Wishes) -> Self:
        """For a table that is drawn, a product of two inputs is enough."""
        while True:
            found = cls(not_separable(rng, wishes.inputs, wishes.problem), wishes.convention)
            if wishes.problem is not None or found._product():
                return found

    def _with(self, feature: str) -> Lifted:
        """The inputs go by their own names, or as x1, x2 and so on."""
        fed = self.convention.feed(self.problem)
        inputs = [f'v{j} = "{name}"' for j, name in enumerate(fed.inputs)]
        found = lifted(fed, [*inputs, f"z = {feature}"])
        found.inputs = (*numbered(fed.dimension), "z")
        return found

    def _product(self) -> str | None:
        products = map("*".join, combinations_with_replacement(numbered(self.problem.dimension), 2))
        return next((product for product in products if solve(self._with(product))), None)

    @cached_property
    def feature(self) -> str:
        if product := self._product():
            return product
        terms = lowest_degree(self.convention.feed(self.problem), None).terms
        curved = (
            ("*".join(f"x{j + 1}" for j in term), c) for term, c in terms.items() if len(term) > 1
        )
        return " ".join(f"{c:+}*{product}" for product, c in curved).lstrip("+")

    @property
    def neuron(self) -> Neuron:
        neuron = solve(self._with(self.feature)).neuron
        assert neuron
        return neuron

    def question(self, say: Voice) -> Iterator[Block]:
        yield say.paragraph("sheet.ask_feature", weight=f.weights(self.problem.dimension + 1)[-1])
        yield self.given_rows(say)

    def form(self, say: Voice) -> Iterator[Block]:
        part = say.language("book.answer")
        yield say.paragraph("sheet.feature_is", [Blank(part, "value", "feature", width=28)])
        yield self.neuron_form(say, part, self.problem.dimension + 1)

    def key(self, say: Voice) -> Key:
        cells = self.cells(self.neuron.weights, self.neuron.threshold)
        return {say.language("book.answer"): cells | {"value": self.feature}}

    def worked(self, say: Voice) -> Iterator[Block]:
        yield say.paragraph("sheet.feature_is", [self.feature])
        yield from without_figures(
            lifting_blocks(say.on_fed, self._with(self.feature), self.neuron)
        )

    def part(self, written: str) -> str:
        return "answer"

    def _spelt_out(self, feature: str) -> str:
        """Without its name, with decimal points, and with `X_1` as `x1` unless that is an input."""
        feature = re.sub(r"(?<=\d),(?=\d)", ".", re.sub(r"^\s*[^\W\d]\w*\s*=", "", feature))
        own = self.problem.inputs
        return re.sub(r"[xX]_?(\d)", lambda m: m[0] if m[0] in own else f"x{m[1]}", feature)

    def grade(self, say: Voice, lines: Lines, credit: Credit) -> Mark:
        line, say = lines["answer"], say.on_fed
        try:
            problem = self._with(self._spelt_out(line.cells["value"]))
        except KeyError, InputError:
            raise Unreadable.cell(say, line, "value") from None
        if proof := solve(problem).proof:
            return wrong(
                say, "weak_feature", say("mark.weak_feature", rows=say.rows(problem, proof.rows))
            )
        try:
            mark = mark_units(say, problem, [read_neuron(say, line, problem.dimension)], credit)
        except Unreadable as trouble:
            mark = unreadable(trouble)
        feedback = [say("mark.good_feature"), *mark.feedback] if mark.cause else mark.feedback
        return replace(
            mark, score=credit.feature + (1 - credit.feature) * mark.score, feedback=feedback
        )
