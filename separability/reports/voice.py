"""Sentences from a catalogue, and the ways in which every section names and writes things."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from string import Formatter

from separability.arithmetic.numbers import Number, absolute
from separability.locales import Language
from separability.model.convention import Convention
from separability.model.neuron import Neuron
from separability.model.problems.problem import Problem
from separability.reports import formulas as f
from separability.reports.document import Figure, Heading, Inline, Math, Paragraph, Text, inlines
from separability.reports.steps import Inequality

_SHORT_NUMBERS = 5  # terms of a sum whose coefficients are measurements


@dataclass(frozen=True)
class Voice:
    """A language and a convention, in which a report writes its sentences and formulas.

    It is called `say` wherever it is passed, and `say(key)` is the catalogue's sentence.
    With no `intercept`, it writes a neuron that has no threshold or bias.
    """

    language: Language
    convention: Convention
    intercept: bool = True

    def __call__(self, key: str, **values: Text | int) -> list[Inline]:
        """Return the catalogue's sentence for `key`, with the `values` filled in.

        In a catalogue, `$...$` is mathematics. The values are never parsed.
        """
        parts: list[Inline] = []
        for literal, field, _, _ in Formatter().parse(
            self.language.template(key, values.get("count"))
        ):
            pieces = enumerate(literal.split("$"))
            parts += [f.math(piece) if i % 2 else piece for i, piece in pieces if piece]
            if field:
                value = values[field]
                parts += (
                    [self.language.integer(value)] if isinstance(value, int) else inlines(value)
                )
        return parts

    def heading(self, key: str, level: int = 2, **values: Text | int) -> Heading:
        return Heading(self(key, **values), level)

    def paragraph(self, *sentences: str | list[Inline] | None, **values: Text | int) -> Paragraph:
        """Join sentences into a paragraph, skipping any that is None.

        A `str` is a catalogue key, which is filled in with the `values`.
        """
        made = [self(s, **values) if isinstance(s, str) else s for s in sentences if s]
        return Paragraph([part for sentence in made for part in (" ", *sentence)][1:])

    def figure(
        self, caption: str, draw: Callable[[Language], object], section: str = "caption"
    ) -> Figure:
        """Return a figure, whose `caption` is a key in that `section` of the catalogue.

        It is drawn only by the formats that show it, so plain text never loads matplotlib.
        """
        return Figure(lambda: draw(self.language), self(f"{section}.{caption}"))

    def listing(self, items: Sequence[Text], most: int = 12) -> list[Inline]:
        """Write `a, b and c`, or the first few items and how many more there are."""
        if len(items) > most:
            items = [*items[: most - 1], self("format.more", count=len(items) - most + 1)]
        parts: list[Inline] = []
        for i, item in enumerate(items):
            parts += self("format.and") if 0 < i == len(items) - 1 else [", "] * (i > 0)
            parts += inlines(item)
        return parts

    def rows(self, problem: Problem, rows: Sequence[int]) -> list[Inline]:
        """Name some rows in a sentence: `rows 00 and 11`, or `lines 4 and 9` of a file."""
        names = [problem.row_name(row) for row in rows[:13]] + [""] * (len(rows) - 13)
        return self(f"format.{problem.noun}s", count=len(rows), names=self.listing(names))

    def row_heading(self, problem: Problem) -> Text:
        return self(f"column.{problem.noun}")

    def side(self, problem: Problem, fires: bool) -> str:
        """Return the name of the positive class if `fires`, and otherwise of the negative class."""
        return problem.sides[fires] or self.language("problem.rest")

    def output_heading(self, problem: Problem) -> Text:
        return self("column.output" if problem.sides == ("0", "1") else "column.class")

    @property
    def offset(self) -> Math:
        """The symbol of the threshold or the bias: t or b."""
        return f.math("b" if self.convention.bias else "t")

    def compared(self, left: Math, relation: str, times: Number = 1) -> Math:
        """Write `left > t`, or with a bias `left + b > 0`. `times` multiplies the t or b."""
        if not self.intercept:
            return left + f.operator(relation) + f.number(0)
        offsets = f.linear([times], [self.offset])
        if not self.convention.bias:
            return left + f.operator(relation) + offsets
        left = offsets if left == f.number(0) else left + f.operator("+") + offsets
        return left + f.operator(relation) + f.number(0)

    def weighted_sum(self, coefficients: Sequence[Number]) -> Math:
        """Write coefficients · w, eliding terms sooner if the numbers are long."""
        measured = any(c.denominator > 1 or absolute(c) > 99 for c in coefficients)
        most = _SHORT_NUMBERS if measured else 10
        return f.linear(coefficients, f.weights(len(coefficients)), most, width=8)

    def simplified(self, inequality: Inequality) -> Math:
        """Write an inequality without its zero terms, as in `w2 > t`."""
        left = self.weighted_sum(inequality.coefficients)
        return self.compared(left, inequality.relation, inequality.times)

    def expanded(self, inequality: Inequality) -> Math:
        """Write an inequality with every term, as in `0(w1) + 1(w2) > t`."""
        left = f.expanded(inequality.coefficients, f.weights(len(inequality.coefficients)))
        return self.compared(left, inequality.relation)

    def inequality(self, problem: Problem, row: int) -> Math:
        """Write the inequality that one row imposes, simplified."""
        return self.simplified(Inequality.of(problem, row, self.convention))

    def numbers(self, total: Number, relation: str, threshold: Number) -> Math:
        """Write a weighted sum's value against the threshold, or with a bias against 0."""
        left, right = (total - threshold, 0) if self.convention.bias else (total, threshold)
        # Cut short, two numbers that differ must not look the same.
        width = 12 if f.number(left) != f.number(right) else 40
        return f.number(left, width) + f.operator(relation) + f.number(right, width)

    def substituted(self, problem: Problem, row: int, fed: Neuron) -> Math:
        """Write a row's inequality with a neuron's values substituted.

        `fed` is the neuron on the inputs as this convention codes them.
        """
        inequality = Inequality.of(problem, row, self.convention)
        return self.numbers(fed.total(inequality.coefficients), inequality.relation, fed.threshold)

    def fed(self, neuron: Neuron) -> Neuron:
        """Convert a neuron for inputs of 0 and 1 to this convention's coding of the inputs."""
        return neuron.fed(self.convention)

    @property
    def on_fed(self) -> Voice:
        """The voice for a problem whose inputs have already been recoded."""
        return Voice(self.language, self.convention.fed, self.intercept)

    def values(self, weights: Sequence[Number], threshold: Number) -> list[Inline]:
        """Write a neuron's values, as in `w1 = 1, w2 = 1 and t = 0.5`."""
        pairs = [*zip(f.weights(len(weights)), weights, strict=True)]
        if self.intercept:
            pairs.append((self.offset, self.convention.offset(threshold)))
        return self.listing([symbol + f.operator("=") + f.number(v) for symbol, v in pairs], 100)

    def rule(self, problem: Problem) -> list[Inline]:
        """Return the sentences that say when a neuron fires, in this convention."""
        d = problem.dimension
        products = [w + x for w, x in zip(f.weights(d), f.weights(d, "x"), strict=True)]
        total = f.linear([1] * d, products, most=4)
        fires, rests = (self.compared(total, self.convention.relation(s)) for s in (True, False))
        form = "bias" if self.convention.bias else "threshold"
        sentences = [
            self(f"convention.{form if self.intercept else 'no_bias'}"),
            self("convention.rule", fires=fires, rests=rests),
            self(f"convention.tie_{self.convention.tie}"),
            self("convention.bipolar") if self.convention.bipolar else None,
        ]
        return inlines(self.paragraph(*sentences).text)
