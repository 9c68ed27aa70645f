"""One student's lines for one exercise, read and marked."""

import re
from dataclasses import replace
from fractions import Fraction

import numpy as np

from separability.arithmetic.numbers import Number, parse_typed
from separability.classroom.answers import OUTPUT, Line
from separability.classroom.attempts import Mark, mark_network, mark_neuron, right, wrong
from separability.classroom.traces import Written, mark_trace
from separability.classroom.variants import Exercise
from separability.model.neuron import Neuron
from separability.model.table import TruthTable
from separability.reports.document import Inline
from separability.reports.voice import Voice
from separability.solver.verdict import solve
from separability.support.errors import InputError, quoted


class _Unreadable(Exception):
    def __init__(self, sentence: list[Inline]) -> None:
        self.sentence = sentence


def grade(
    say: Voice, exercise: Exercise, lines: dict[int, Line]
) -> tuple[Mark, list[list[Inline]]]:
    """The mark, and a sentence about each cell that could not be used."""
    if not lines:
        return wrong(say, "blank", say("mark.blank")), []
    if exercise.kind == "training":
        return _grade_trace(say, exercise, lines)
    try:
        if exercise.kind == "network":
            return _grade_network(say, exercise.table, lines), []
        return _grade_table(say, exercise.table, lines[OUTPUT]), []
    except _Unreadable as trouble:
        return wrong(say, "unreadable", trouble.sentence), [trouble.sentence]


def _grade_table(say: Voice, table: TruthTable, line: Line) -> Mark:
    separable, cells = solve(table).separable, line.cells
    if "rows" not in cells or (separable and len(cells) > 1):
        mark = mark_neuron(say, table, _neuron(say, line, table.dimension))
        return mark if separable else wrong(say, "not_separable", mark.feedback[0])
    rows = sorted(set(_rows(say, table, line)))
    if neuron := solve(table.take(np.array(rows))).neuron:
        values = say.values(neuron.weights, say.fed(neuron).threshold)
        sentence = say("mark.satisfiable", rows=say.rows(table, rows), values=values)
        return wrong(say, "separable" if separable else "wrong_rows", sentence)
    if len(rows) > (most := table.dimension + 2):
        return wrong(say, "too_many_rows", say("mark.too_many", count=most), score=Fraction(1, 2))
    return right(say)


def _grade_network(say: Voice, table: TruthTable, lines: dict[int, Line]) -> Mark:
    count = max(1, *lines)
    for part in range(count + 1):
        if part not in lines:
            raise _Unreadable(say("mark.missing_part", part=f"h{part}" if part else "y"))
    hidden = [_neuron(say, lines[k], table.dimension) for k in range(1, count + 1)]
    return mark_network(say, table, [*hidden, _neuron(say, lines[OUTPUT], count)])


def _grade_trace(
    say: Voice, exercise: Exercise, lines: dict[int, Line]
) -> tuple[Mark, list[list[Inline]]]:
    written, troubles, table = {}, {}, exercise.table
    for number, line in sorted(lines.items()):
        try:
            neuron = _neuron(say, line, table.dimension)
            written[number] = Written((*neuron.weights, neuron.threshold), None)
            if "rows" in line.cells:  # optional, so the values count even if it cannot be read
                written[number] = replace(written[number], row=_rows(say, table, line, most=1)[0])
        except _Unreadable as trouble:
            troubles[number] = trouble.sentence
    sentences = list(troubles.values())
    mark = mark_trace(say, exercise, written) if written else None
    if mark is None or (troubles.keys() - written and mark.cause in ("unfinished", "missing_step")):
        score = mark.score if mark else Fraction(0)
        return wrong(say, "unreadable", *sentences, score=score), sentences
    return replace(mark, feedback=mark.feedback + sentences), sentences


def _neuron(say: Voice, line: Line, size: int) -> Neuron:
    weights = [_number(say, line, f"w{j + 1}") for j in range(size)]
    return Neuron(
        weights, say.convention.offset(_number(say, line, "b" if say.convention.bias else "t"))
    )


def _number(say: Voice, line: Line, column: str) -> Number:
    if column not in line.cells:
        raise _Unreadable(say("mark.empty_cell", line=str(line.number), column=column))
    try:
        return parse_typed(line.cells[column])
    except InputError:
        raise _bad(say, line, column, column) from None


def _rows(say: Voice, table: TruthTable, line: Line, most: int = 64) -> list[int]:
    """Spreadsheets drop leading zeros, so 11 may stand for 011. So may (0, 1, 1)."""
    cell, n = line.cells["rows"], table.dimension
    spelt_out = rf"[01](?:\D+[01]){{{n - 1}}}"
    if re.search(r"\d\d", cell):  # then only brackets tell 0, 1, 10 from (0, 1), 10
        spelt_out = rf"[(\[]\s*{spelt_out}\s*[)\]]"
    names = [re.sub(r"\D", "", name) for name in re.findall(rf"{spelt_out}|\d+", cell)]
    if not 0 < len(names) <= most or not all(re.fullmatch(f"[01]{{1,{n}}}", x) for x in names):
        raise _bad(say, line, "rows", say.language("book.rows"))
    return [int(name, 2) for name in names]


def _bad(say: Voice, line: Line, key: str, column: str) -> _Unreadable:
    return _Unreadable(
        say("mark.bad_cell", line=str(line.number), column=column, cell=quoted(line.cells[key]))
    )
