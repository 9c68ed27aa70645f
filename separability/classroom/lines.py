"""A line of a student's answers, and the numbers and rows in it."""

import re
from dataclasses import dataclass

from separability.arithmetic.numbers import Number, parse_typed
from separability.model.neuron import Neuron
from separability.model.table import TruthTable
from separability.reports.document import Inline
from separability.reports.voice import Voice
from separability.support.errors import InputError, quoted

OUTPUT = 0  # the part that is a network's output neuron; steps and hidden neurons count from 1


@dataclass(frozen=True)
class Line:
    """Its filled cells by heading: w1, w2, ..., t or b, and rows."""

    number: int
    cells: dict[str, str]


class Unreadable(Exception):
    def __init__(self, sentence: list[Inline]) -> None:
        self.sentence = sentence


def numbered_part(written: str) -> int | None:
    """The 2 of `step 2` or `h2`."""
    match = re.fullmatch(r"\D*([1-9][0-9]?)([.,]0*)?", written)
    return int(match[1]) if match else None


def read_neuron(say: Voice, line: Line, size: int) -> Neuron:
    weights = [_number(say, line, f"w{j + 1}") for j in range(size)]
    return Neuron(
        weights, say.convention.offset(_number(say, line, "b" if say.convention.bias else "t"))
    )


def _number(say: Voice, line: Line, column: str) -> Number:
    if column not in line.cells:
        raise Unreadable(say("mark.empty_cell", line=str(line.number), column=column))
    try:
        return parse_typed(line.cells[column])
    except InputError:
        raise _bad(say, line, column, column) from None


def read_rows(say: Voice, table: TruthTable, line: Line, most: int = 64) -> list[int]:
    """Spreadsheets drop leading zeros, so 11 may stand for 011. So may (0, 1, 1)."""
    cell, n = line.cells["rows"], table.dimension
    spelt_out = rf"[01](?:\D+[01]){{{n - 1}}}"
    if re.search(r"\d\d", cell):  # then only brackets tell 0, 1, 10 from (0, 1), 10
        spelt_out = rf"[(\[]\s*{spelt_out}\s*[)\]]"
    names = [re.sub(r"\D", "", name) for name in re.findall(rf"{spelt_out}|\d+", cell)]
    if not 0 < len(names) <= most or not all(re.fullmatch(f"[01]{{1,{n}}}", x) for x in names):
        raise _bad(say, line, "rows", say.language("book.rows"))
    return [int(name, 2) for name in names]


def _bad(say: Voice, line: Line, key: str, column: str) -> Unreadable:
    return Unreadable(
        say("mark.bad_cell", line=str(line.number), column=column, cell=quoted(line.cells[key]))
    )
