"""Run a learning rule by hand."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from typing import Any, Self

from separability.arithmetic.numbers import fraction_text, parse
from separability.classroom.attempts import Mark, wrong
from separability.classroom.exercise import BOX, Exercise, Solution, Wishes
from separability.classroom.lines import Line, Unreadable, numbered_part, read_neuron, read_rows
from separability.classroom.runs_by_hand import TOLERANCE, Run, random_run
from separability.classroom.traces import Written, mark_trace
from separability.learners.lookup import neuron_rule
from separability.learners.training import MAX_STEPS
from separability.model.convention import Convention
from separability.model.table import TruthTable
from separability.reports import formulas as f
from separability.reports.document import Block, Table, Text
from separability.reports.sections import learning, tracing
from separability.reports.voice import Voice


@dataclass(frozen=True)
class ByHandExercise(Run, Exercise):
    kind = "training"

    @classmethod
    def draw(cls, rng: Random, wishes: Wishes) -> Self:
        run = random_run(rng, wishes.inputs, wishes.convention, wishes.rule, wishes.corrections)
        return cls(**vars(run))

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {
            "rule": self.rule,
            "start": " ".join(map(fraction_text, self.start)),
            "constant": fraction_text(self.constant),
            "order": " ".join(map(str, self.order)),
        }

    @classmethod
    def from_json(cls, table: TruthTable, convention: Convention, fields: dict[str, Any]) -> Self:
        start, order = (
            tuple(map(parse, fields["start"].split())),
            tuple(map(int, fields["order"].split())),
        )
        neuron_rule(fields["rule"])
        if len(start) != table.dimension + 1 or sorted(order) != table.rows.tolist():
            raise ValueError("a training exercise is incomplete")
        return cls(table, convention, fields["rule"], start, parse(fields["constant"]), order)

    def task(self, say: Voice) -> Iterator[Block]:
        n, order = self.table.dimension, ", ".join(map(self.table.row_name, self.order))
        method, tolerance = say(f"method.{self.rule}"), f.number(TOLERANCE)
        yield say.paragraph("sheet.ask_training", method=method, order=order, tolerance=tolerance)
        yield say.paragraph(learning.rule_sentence(say, self.rule, f.number(self.constant)))
        yield self.across(say)
        *weights, threshold = self.start
        start: list[Text] = ["0", "", *map(f.number, (*weights, say.convention.offset(threshold)))]
        blanks = [[str(k + 1), *[BOX] * (n + 2)] for k in range(self.run(MAX_STEPS).corrections)]
        header: list[Text] = [say("trace.step"), say("column.row"), *f.weights(n), say.offset]
        yield Table(header, [start, *blanks], "c" * (n + 3))

    def solution(self, say: Voice) -> Solution:
        trace, lines = self.run(MAX_STEPS), []
        for number, step in enumerate(trace.steps, 1):
            part, row = say.language("book.step", number=number), self.table.row_name(step.row)
            lines.append(self.line(part, step.weights, step.threshold, row))
        return Solution(list(tracing.steps_blocks(say, trace)), lines)

    def part(self, written: str) -> int | None:
        return numbered_part(written)

    def may_name_row(self, cell: str) -> bool:
        """Only a run in decimals can have spilt the end of a number into that cell."""
        return neuron_rule(self.rule).by_hand.unit == 1 or bool(re.fullmatch("[01]+", cell))

    def grade(self, say: Voice, lines: dict[int, Line]) -> Mark:
        written, troubles, table = {}, {}, self.table
        for number, line in sorted(lines.items()):
            try:
                neuron = read_neuron(say, line, table.dimension)
                written[number] = Written((*neuron.weights, neuron.threshold), None)
                if "rows" in line.cells:  # optional, so the values count even if it cannot be read
                    written[number] = replace(
                        written[number], row=read_rows(say, table, line, most=1)[0]
                    )
            except Unreadable as trouble:
                troubles[number] = trouble.sentence
        sentences = list(troubles.values())
        mark = mark_trace(say, self, written) if written else None
        if mark is None or (
            troubles.keys() - written and mark.cause in ("unfinished", "missing_step")
        ):
            score = mark.score if mark else Fraction(0)
            return replace(wrong(say, "unreadable", *sentences, score=score), troubles=sentences)
        return replace(mark, feedback=mark.feedback + sentences, troubles=sentences)


RECORD = ByHandExercise
