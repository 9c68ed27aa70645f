"""Run a learning rule by hand."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from math import ceil
from random import Random
from typing import Any, Self

from separability.arithmetic.numbers import fraction_text, parse
from separability.classroom.kinds.answers import Lines, numbered_part
from separability.classroom.kinds.credit import Credit, Mark, unreadable, wrong
from separability.classroom.kinds.exercise import Exercise, ExerciseSpec, Key
from separability.classroom.kinds.training_marks import (
    WrittenRun,
    compared_steps,
    mark_trace,
    read_trace,
)
from separability.classroom.kinds.training_runs import MOST_CORRECTIONS, TOLERANCE, Run, random_run
from separability.learners.rules import neuron_rule
from separability.model.convention import Convention
from separability.model.problems.problem import Problem
from separability.reports import formulas as f
from separability.reports.document import Blank, Block, Table, Text
from separability.reports.sections import learning, traces
from separability.reports.voice import Voice

_LINES = 40  # of a web page, for those who also list the rows that need no correction


@dataclass(frozen=True)
class TrainingExercise(Run, Exercise):
    """Run a learning rule by hand, and write the weights after each correction."""

    kind = "training"
    assignment_keys = ("problem", "inputs", "rule", "corrections", "start", "rate", "order")

    @classmethod
    def draw(cls, rng: Random, spec: ExerciseSpec) -> Self:
        run = random_run(rng, spec)
        return cls(
            run.problem, run.convention, run.rule, run.start, run.constant, run.order, run.length
        )

    def to_json(self) -> dict[str, Any]:
        return (
            super().to_json()
            | {
                "rule": self.rule,
                "start": " ".join(map(fraction_text, self.start)),
                "constant": fraction_text(self.constant),
                "order": " ".join(map(str, self.order)),
            }
            | ({"length": self.length} if self.length else {})
        )

    @classmethod
    def from_json(cls, problem: Problem, convention: Convention, fields: dict[str, Any]) -> Self:
        start = tuple(map(parse, fields["start"].split()))
        order, length = tuple(map(int, fields["order"].split())), int(fields.get("length", 0))
        neuron_rule(fields["rule"])
        if len(start) != problem.dimension + 1 or sorted(order) != problem.rows.tolist():
            raise ValueError("a training exercise is incomplete")
        return cls(
            problem, convention, fields["rule"], start, parse(fields["constant"]), order, length
        )

    @property
    def difficulty(self) -> Hashable:
        return self.trace.epochs, self.trace.corrections

    @property
    def lines_shown(self) -> int:
        """The number of lines for the answer, which must not tell when the run ends.

        They come in blocks that hold any random run, unless the question states the length.
        """
        return self.length or MOST_CORRECTIONS * ceil(self.trace.corrections / MOST_CORRECTIONS)

    def question(self, say: Voice) -> Iterator[Block]:
        *weights, threshold = self.start
        yield say.paragraph(
            "sheet.ask_training",
            "sheet.first_steps" if self.length else "sheet.until_right",
            "sheet.each_step",
            method=say(f"method.{self.rule}"),
            values=say.values(weights, threshold),
            order=", ".join(map(self.problem.row_name, self.order)),
            count=self.length,
            tolerance=f.number(TOLERANCE),
        )
        rule = learning.rule_sentence(say, self.rule, f.number(self.constant))
        net = "trace.net_is" if say.convention.bias else "trace.net_is_lead"
        yield say.paragraph(rule, net if neuron_rule(self.rule).has_squared_error else None)
        yield self.problem_table(say)

    def answer_form(self, say: Voice) -> Iterator[Block]:
        n, (*weights, threshold) = self.problem.dimension, self.start
        cells: list[list[Text]] = [
            ["0", "", *map(f.number, (*weights, say.convention.offset(threshold)))]
        ]
        for number in range(1, _LINES + 1):
            part, spare = say.language("book.step", number=number), number > self.lines_shown
            cells.append(
                [str(number), Blank(part, "rows", spare=spare), *self.blanks(part, n, spare)]
            )
        header: list[Text] = [say("trace.step"), say("column.row"), *f.weights(n), say.offset]
        yield Table(header, cells, "c" * (n + 3))

    def answer_key(self, say: Voice) -> Key:
        return {
            say.language("book.step", number=number): self.cells(step.weights, step.threshold)
            | {"rows": self.problem.row_name(step.row)}
            for number, step in enumerate(self.trace.steps, 1)
        }

    def spare_parts(self, say: Voice) -> list[str]:
        numbers = range(len(self.trace.steps) + 1, self.lines_shown + 1)
        return [say.language("book.step", number=number) for number in numbers]

    def worked_solution(self, say: Voice) -> Iterator[Block]:
        return traces.steps_blocks(say, self.trace)

    def canonical_part(self, written: str) -> str | None:
        return numbered_part(written)

    def may_name_row(self, cell: str) -> bool:
        """Whether a lone integer in the cell "rows" is plausible as a row.

        Only a run in decimals can have spilt the end of a number into that cell.
        """
        return neuron_rule(self.rule).by_hand.unit == 1 or bool(re.fullmatch("[01]+", cell))

    def grade(self, say: Voice, lines: Lines, credit: Credit) -> Mark:
        """Mark the steps with the gaps closed up and as numbered, and keep the better mark.

        A gap in the numbers may be a row that needed no correction, or a step that is missing.
        """
        readings = (read_trace(say, self, lines, close_gaps) for close_gaps in (True, False))
        marks = ((self._graded(say, found), found) for found in readings)
        mark, found = max(marks, key=lambda pair: pair[0].score)
        if not mark.cause:
            return mark
        key = list(self.answer_key(say).values())
        return replace(mark, compared=list(compared_steps(say, self, lines, found, key)))

    def _graded(self, say: Voice, found: WrittenRun) -> Mark:
        """Mark one reading of the steps."""
        read_errors = found.read_errors
        if not found.steps:
            return (
                unreadable(*read_errors)
                if read_errors
                else wrong(say, "blank", say("mark.no_step"))
            )
        mark = mark_trace(say, self, found)
        if read_errors and mark.cause in ("unfinished", "missing_step"):
            return unreadable(*read_errors, score=mark.score)
        sentences = [error.sentence for error in read_errors]
        return replace(mark, feedback=mark.feedback + sentences, read_errors=read_errors)
