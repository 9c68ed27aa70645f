"""Write a table's inequalities. Give weights, or name the rows that contradict each other."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random
from typing import Self

import numpy as np

from separability.analysis.minimal_weights import minimal_weights
from separability.classroom.attempts import Mark, mark_neuron, right, wrong
from separability.classroom.drawing import random_table
from separability.classroom.exercise import BOX, Exercise, Solution, Wishes, without_figures
from separability.classroom.lines import OUTPUT, Line, read_neuron, read_rows
from separability.reports import formulas as f
from separability.reports.document import Block, Table
from separability.reports.sections import contradiction, solution, statement
from separability.reports.voice import Voice
from separability.solver.verdict import solve


class OneNeuron(Exercise):
    kind = "inequalities"

    @classmethod
    def draw(cls, rng: Random, wishes: Wishes) -> Self:
        return cls(random_table(rng, wishes.inputs, rng.random() < 0.5), wishes.convention)

    def task(self, say: Voice) -> Iterator[Block]:
        n, given = (
            self.table.dimension,
            statement.rows_table(say, self.table, self.table.rows.tolist()),
        )
        yield say.paragraph("sheet.ask_inequalities", count=n + 2)
        cells = [[*row, BOX * 4] for row in given.rows]
        yield Table([*given.header, say("column.inequality")], cells, given.align + "c")
        yield Table([*f.weights(n), say.offset], [[BOX] * (n + 1)], "c" * (n + 1))
        yield say.paragraph("sheet.or_rows")

    def solution(self, say: Voice) -> Solution:
        table, part = self.table, say.language("book.answer")
        blocks: list[Block] = [statement.system_table(say, table, table.rows.tolist(), expand=True)]
        if proof := solve(table).proof:
            blocks += contradiction.proof_section(say, table, proof)
            line = [part, *[""] * (table.dimension + 1), " ".join(map(table.row_name, proof.rows))]
        else:
            neuron = minimal_weights(table, None).neuron
            blocks += solution.neuron_section(say, table, neuron, table.rows.tolist(), minimal=True)
            line = self.line(part, neuron.weights, say.fed(neuron).threshold)
        return Solution(without_figures(blocks), [line])

    def part(self, written: str) -> int:
        return OUTPUT

    def grade(self, say: Voice, lines: dict[int, Line]) -> Mark:
        table, line = self.table, lines[OUTPUT]
        separable, cells = solve(table).separable, line.cells
        if "rows" not in cells or (separable and len(cells) > 1):
            mark = mark_neuron(say, table, read_neuron(say, line, table.dimension))
            return mark if separable else wrong(say, "not_separable", mark.feedback[0])
        rows = sorted(set(read_rows(say, table, line)))
        if neuron := solve(table.take(np.array(rows))).neuron:
            values = say.values(neuron.weights, say.fed(neuron).threshold)
            sentence = say("mark.satisfiable", rows=say.rows(table, rows), values=values)
            return wrong(say, "separable" if separable else "wrong_rows", sentence)
        if len(rows) > (most := table.dimension + 2):
            return wrong(
                say, "too_many_rows", say("mark.too_many", count=most), score=Fraction(1, 2)
            )
        return right(say)


RECORD = OneNeuron
