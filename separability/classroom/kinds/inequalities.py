"""Write a table's inequalities. Give weights, or name the rows that contradict each other."""

import re
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import ClassVar, Self

import numpy as np

from separability.analysis.minimal_weights import minimal_weights
from separability.arithmetic.numbers import Number, absolute
from separability.checker.fast import Certificate
from separability.classroom.kinds.answers import Line, Lines, Unreadable, read_neuron, read_rows
from separability.classroom.kinds.attempts import failure_sentence, mark_units, row_check_table
from separability.classroom.kinds.credit import Credit, Mark, right, unreadable, wrong
from separability.classroom.kinds.diagnosis import failing_rows
from separability.classroom.kinds.exercise import (
    Exercise,
    ExerciseSpec,
    Key,
    two_column_table,
    without_figures,
)
from separability.classroom.kinds.problems import random_table
from separability.model.names import SUBSCRIPTS
from separability.model.neuron import Neuron
from separability.model.nonlinear.unit import Unit
from separability.model.problems.problem import Problem
from separability.model.proof import Proof
from separability.readers.naming import fold
from separability.reports.document import Blank, Block, Text
from separability.reports.sections import contradiction
from separability.reports.steps import Inequality
from separability.reports.voice import Voice
from separability.reports.writers.plain import line as as_text
from separability.solver.verdict import solve
from separability.support.errors import InputError

_ANSWER = "answer"
_RELATION = re.compile(r"(>=|<=|=>|=<|[<>≥≤])")


class InequalitiesExercise(Exercise):
    """Write each row's inequality, then give weights or rows that are infeasible together."""

    kind = "inequalities"
    assignment_keys: ClassVar[tuple[str, ...]] = ("problem", "inputs", "separable")
    works_out_proof: ClassVar[bool] = False  # in the key, where the proof is short

    @classmethod
    def draw(cls, rng: Random, spec: ExerciseSpec) -> Self:
        if spec.problem is not None:
            return cls(spec.problem, spec.convention)
        separable = rng.random() < 0.5 if spec.separable is None else spec.separable
        return cls(random_table(rng, spec.inputs, separable), spec.convention)

    @property
    def answer(self) -> Certificate:
        """The answer key's neuron, or its proof that there is none."""
        return _simplest_certificate(self.problem)

    @property
    def asked_rows(self) -> list[int]:
        """The rows whose inequalities the student must write."""
        return list(self.problem.rows.tolist())

    @property
    def most_rows(self) -> int:
        """The most rows that a student may name. So many always suffice (Carathéodory)."""
        return self.problem.dimension + 1 + self.intercept

    @property
    def difficulty(self) -> Hashable:
        if isinstance(self.answer, Proof):
            return "proof", len(self.answer.rows)
        return "weights", sum(map(absolute, self.answer.weights))

    def question(self, say: Voice) -> Iterator[Block]:
        yield say.paragraph("sheet.ask_inequalities", count=self.most_rows)
        yield self.problem_table(say)

    def answer_form(self, say: Voice) -> Iterator[Block]:
        pairs: list[list[Text]] = [
            [self.problem.row_name(row), Blank(self._row_part(say, row), "inequality", width=22)]
            for row in self.asked_rows
        ]
        if pairs:
            yield two_column_table([say("column.row"), say("column.inequality")], pairs)
        part = say.language("book.answer")
        yield self.neuron_form(say, part, self.problem.dimension)
        yield say.paragraph("sheet.or_rows", [Blank(part, "rows", width=28)])

    def _row_part(self, say: Voice, row: int) -> str:
        """Name the part of the answer that holds a row's inequality."""
        return say.language("book.row", name=self.problem.row_name(row))

    def answer_key(self, say: Voice) -> Key:
        problem, answer = self.problem, self.answer
        if isinstance(answer, Proof):
            cells = {"rows": " ".join(map(problem.row_name, answer.rows))}
        else:
            cells = self.cells(answer.weights, say.fed(answer).threshold)
        return {say.language("book.answer"): cells} | {
            self._row_part(say, row): {"inequality": as_text(say.inequality(problem, row))}
            for row in self.asked_rows
        }

    def worked_solution(self, say: Voice) -> Iterator[Block]:
        problem, answer = self.problem, self.answer
        pairs: list[list[Text]] = [
            [problem.row_name(row), say.inequality(problem, row)] for row in self.asked_rows
        ]
        if pairs:
            yield two_column_table([say("column.row"), say("column.inequality")], pairs)
        if isinstance(answer, Proof) and self.works_out_proof:
            yield from without_figures(contradiction.proof_section(say, problem, answer))
        elif isinstance(answer, Proof):
            yield say.paragraph("proof.clash", rows=say.rows(problem, answer.rows))
        else:
            yield say.paragraph(
                "sheet.solution", values=say.values(answer.weights, say.fed(answer).threshold)
            )

    def canonical_part(self, written: str) -> str | None:
        if not (match := re.fullmatch(r"(?:row|fila|(?=\d\d+$)) ?(\d+)", fold(written))):
            return _ANSWER
        names = {self.problem.row_name(row).lstrip("0"): str(row) for row in self.asked_rows}
        return names.get(match[1].lstrip("0"))

    def grade(self, say: Voice, lines: Lines, credit: Credit) -> Mark:
        """Combine the mark for the verdict with the credit for the written inequalities."""
        try:
            mark = self._mark_verdict(say, lines.get(_ANSWER), credit)
        except Unreadable as error:
            mark = unreadable(error)
        if not (credit.inequalities and self.asked_rows):
            return mark
        missed, read_errors = self._missed_inequalities(say, lines)
        if not missed:
            score = credit.inequalities + (1 - credit.inequalities) * mark.score
            return replace(mark, score=score)
        written = 1 - Fraction(len(missed), len(self.asked_rows))
        sentences = [say("mark.inequalities", rows=say.rows(self.problem, missed))]
        sentences += [error.sentence for error in read_errors]
        return Mark(
            credit.inequalities * written + (1 - credit.inequalities) * mark.score,
            (mark.feedback if mark.cause else [say("mark.answer_right")]) + sentences,
            mark.cause or "inequalities",
            mark.read_errors + read_errors,
            mark.working,
        )

    def _missed_inequalities(self, say: Voice, lines: Lines) -> tuple[list[int], list[Unreadable]]:
        """Return the rows whose inequality is wrong or missing, and any errors in reading them."""
        missed, read_errors = [], []
        for row in self.asked_rows:
            line = lines.get(str(row))
            try:
                if line and matches_inequality(say, self.problem, row, line):
                    continue
            except Unreadable as error:
                read_errors.append(error)
            missed.append(row)
        return missed, read_errors

    def _mark_verdict(self, say: Voice, line: Line | None, credit: Credit) -> Mark:
        """Mark the final answer: weights, or rows that contradict each other.

        A list of rows that can be read in several ways gets its best reading.
        """
        problem = self.problem
        if line is None:
            return wrong(say, "blank", say("mark.no_verdict"))
        if "rows" not in line.cells:
            return self._mark_weights(say, line, credit)
        marks = [self._mark_rows(say, rows, credit) for rows in read_rows(say, problem, line)]
        if not line.cells.keys() & set(self.columns(problem.dimension)):
            return max(marks, key=lambda mark: mark.score)
        # Both verdicts at once earn what tossing a coin between them would.
        with suppress(Unreadable):
            marks.append(self._mark_weights(say, line, credit))
        best = max(marks, key=lambda mark: mark.score)
        return wrong(say, "both", say("mark.both"), score=best.score / 2)

    def _mark_weights(self, say: Voice, line: Line, credit: Credit) -> Mark:
        """Mark an answer that gives weights. They earn nothing if the problem is not separable."""
        problem, answer = self.problem, self.answer
        units = [read_neuron(say, line, problem.dimension)]
        if isinstance(answer, Neuron):
            return mark_units(say, problem, units, credit)
        failing = failing_rows(problem, units, say.convention)
        clash = say("mark.clash", rows=say.rows(problem, answer.rows))
        mark = wrong(say, "not_separable", failure_sentence(say, problem, units, failing[0]), clash)
        proof = without_figures(contradiction.proof_section(say, problem, answer))
        return replace(mark, working=[*row_check_table(say, problem, units, failing), *proof])

    def _mark_rows(self, say: Voice, named: list[int], credit: Credit) -> Mark:
        """Mark an answer that names rows. They must be infeasible, and at most `most_rows`."""
        problem, rows = self.problem, sorted(set(named))
        if neuron := self._neuron_for(rows):
            values = say.values(neuron.weights, neuron.threshold)
            sentence = say("mark.satisfiable", rows=say.rows(problem, rows), values=values)
            if isinstance(self.answer, Neuron):
                return wrong(say, "separable", sentence, say("mark.is_separable"))
            return wrong(say, "wrong_rows", sentence)
        if len(rows) > (most := self.most_rows):
            score = credit.too_many_rows if len(rows) < len(problem) else Fraction(0)
            return wrong(say, "too_many_rows", say("mark.too_many", count=most), score=score)
        return right(say)

    def _neuron_for(self, rows: list[int]) -> Neuron | None:
        """Find a neuron, on the inputs as they are fed, that is right on just these rows."""
        neuron = solve(self.problem.take(np.array(rows))).neuron
        return neuron and neuron.fed(self.convention)


@lru_cache(maxsize=1024)
def _simplest_certificate(problem: Problem) -> Certificate:
    """Solve the problem, with minimal weights if it is a separable truth table."""
    result = solve(problem)
    return (
        minimal_weights(problem, timeout=None).neuron
        if result and problem.is_boolean
        else result.certificate
    )


def matches_inequality(say: Voice, problem: Problem, row: int, line: Line) -> bool:
    """Whether a student's inequality is equivalent to the row's, in whatever form.

    Both are brought to the form terms > 0, and compared up to a positive factor.
    """
    symbols = [*(f"w{j + 1}" for j in range(problem.dimension)), "t", "b"]
    try:
        left, relation, right = _RELATION.split(_normalised(line.cells["inequality"]))
        written = Unit.parse(f"y = ({left}) - ({right})")
    except KeyError, ValueError, InputError:
        raise Unreadable.cell(say, line, "inequality") from None
    if not written.weights.keys() <= set(symbols) or written.vetoes:
        raise Unreadable.cell(say, line, "inequality")
    *weights, t, b = (written.weights.get(symbol, 0) for symbol in symbols)
    true = Inequality.of(problem, row, say.convention)
    given = _canonical([*weights, b - t, written.bias], relation)
    return given == _canonical([*true.coefficients, int(say.intercept), 0], true.relation)


def _normalised(text: str) -> str:
    """Normalise a student's inequality for the parser: `w2(1)` and `w2.1` are products."""
    text = re.sub(r"(?<=w\d)\.", "*", text.lower().translate(SUBSCRIPTS).replace("_", ""))
    return re.sub(r"(?<=[\dtb)])\s*\(", "*(", text.replace("θ", "t").replace(",", "."))


def _canonical(terms: list[Number], relation: str) -> tuple[list[Fraction], bool]:
    """Scale an inequality to a canonical form: its coefficients, and whether it is strict."""
    factor = (1 if {">", "≥"} & set(relation) else -1) * (max(map(absolute, terms)) or 1)
    return [Fraction(term) / factor for term in terms], relation in ("<", ">")
