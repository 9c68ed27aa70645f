"""A line of a student's answers, and the numbers and rows in it."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from separability.arithmetic.numbers import Number, parse_typed
from separability.model.names import SUBSCRIPTS
from separability.model.neuron import Neuron
from separability.model.problems.problem import Problem
from separability.readers.naming import fold
from separability.reports.document import Inline
from separability.reports.voice import Voice
from separability.support.errors import InputError, quoted

NEURON_COLUMN = re.compile(r"w\d{1,2}|t|b")
TEXT_COLUMNS = ("rows", "inequality", "value")  # the other columns that hold answers
MOST_CHARACTERS = 200  # characters of a cell; the rest is cut, and so it cannot be read
NOTHING_WORDS = (
    *("none", "nothing", "no", "nil", "null", "empty", "n/a", "na", "n.a", "not applicable"),
    *("no rows", "no row", "no values", "no weights", "no solution", "impossible"),
    *("ninguna", "ninguno", "nada", "no hay", "no aplica", "no procede", "vacio", "vacia"),
    *("ninguna fila", "no hay ninguna", "no existe", "no existen", "sin solucion", "imposible"),
    *("-", "−", "/", "∅", "ø", "{}", "[]", "()"),
)
"""What students write in a box for rows or for a neuron's value, to say that it stays empty.

Case, accents, extra spaces, and dashes or full stops at either end are ignored.
"""
_NAMED_VALUE = re.compile(r"[,;\s]*(w_?\d{1,2}|[tbθ])\s*=", re.IGNORECASE)


@dataclass(frozen=True)
class Line:
    """A student's answer to one `part` of an exercise: its filled cells, by column.

    Only the teacher is told `where` it came from.
    """

    part: str
    cells: dict[str, str]
    where: str = ""

    @classmethod
    def of(cls, part: str, cells: Mapping[str, str], where: str) -> Line:
        """Build a line from raw cells, keeping those that hold answers.

        A value written as `w2 = -1` goes to the column that it names, if that is free.
        """
        filled = {
            column: cell.strip().removeprefix("'")
            if len(cell) <= MOST_CHARACTERS
            else f"{cell[:MOST_CHARACTERS]}…"
            for column, cell in cells.items()
            if _holds_answer(column, cell)
        }
        named = {c: _named_values(cell) for c, cell in filled.items() if NEURON_COLUMN.fullmatch(c)}
        placed = {column: cell for column, cell in filled.items() if not named.get(column)}
        moved = [pair for pairs in named.values() for pair in pairs]
        is_clear = len(placed | dict(moved)) == len(placed) + len(moved)
        return cls(part, placed | dict(moved) if is_clear else filled, where)


type Lines = dict[str, Line]
"""By the exercise's own name for each part."""


def _holds_answer(column: str, cell: str) -> bool:
    """Whether a cell is in a column of answers, and is neither empty nor said to be."""
    if not cell.strip("-–— "):
        return False
    if NEURON_COLUMN.fullmatch(column) or column == "rows":
        word = fold(cell).removeprefix("'")
        return word not in NOTHING_WORDS and word.strip("-–—. ") not in NOTHING_WORDS
    return column in TEXT_COLUMNS


def _named_values(cell: str) -> list[tuple[str, str]]:
    """Split a cell such as `w1 = 2, t = 1` into (column, value) pairs; [] for any other cell."""
    before, *pieces = _NAMED_VALUE.split(cell.translate(SUBSCRIPTS))
    names = [name.lower().replace("_", "").replace("θ", "t") for name in pieces[::2]]
    return [] if before else list(zip(names, pieces[1::2], strict=True))


class Unreadable(Exception):
    """An answer is missing or cannot be parsed. `sentence` tells the student so."""

    def __init__(self, sentence: list[Inline], where: str = "") -> None:
        self.sentence, self.where = sentence, where

    @classmethod
    def cell(cls, say: Voice, line: Line, column: str) -> Unreadable:
        """Return the error for a cell of this line that is empty or malformed."""
        heading = say.language(f"book.{column}") if column in TEXT_COLUMNS else column
        place = say("mark.place", part=line.part, column=heading)
        if column not in line.cells:
            return cls(say("mark.empty_cell", place=place), line.where)
        return cls(say("mark.bad_cell", place=place, cell=quoted(line.cells[column])), line.where)


def numbered_part(written: str) -> str | None:
    """Return the number in a part's name, such as the 2 of `step 2` or `h2`, if it has one."""
    match = re.fullmatch(r"\D*([0-9]{1,2})([.,]0*)?", written)
    return str(int(match[1])) if match else None


def read_neuron(say: Voice, line: Line, size: int, defaults: Neuron | None = None) -> Neuron:
    """Parse a line's `size` weights and its threshold or bias, or raise `Unreadable`.

    An empty cell takes its value from the `defaults` neuron, if there is one. A bias is accepted
    for a threshold, and the reverse.
    """
    weights = [
        defaults.weights[j]
        if defaults and column not in line.cells
        else read_number(say, line, column)
        for j, column in enumerate(f"w{j + 1}" for j in range(size))
    ]
    usual, other = ("b", "t") if say.convention.bias else ("t", "b")
    column = other if other in line.cells and usual not in line.cells else usual
    if defaults and column not in line.cells:
        return Neuron(weights, defaults.threshold)
    if not say.intercept and column not in line.cells:
        return Neuron(weights, 0)
    offset = read_number(say, line, column)
    return Neuron(weights, -offset if column == "b" else offset)


def read_number(say: Voice, line: Line, column: str) -> Number:
    """Parse the number in one cell, or raise `Unreadable`."""
    with suppress(KeyError, InputError):
        return parse_typed(line.cells[column])
    raise Unreadable.cell(say, line, column)


def read_rows(say: Voice, problem: Problem, line: Line) -> list[list[int]]:
    """Return every list of rows that the cell "rows" may mean, or raise `Unreadable`.

    In a truth table, 11 may be row 011, or the row of that number.
    """
    cell = line.cells["rows"]
    numerals = re.findall(r"[0-9]+", cell)
    first = 0 if problem.is_boolean else 1
    readings = [_as_bits(cell, problem.dimension)] if problem.is_boolean else []
    if not any(re.fullmatch(r"0\d+", numeral) for numeral in numerals):
        readings.append([int(numeral) - first for numeral in numerals])
        if span := re.fullmatch(r"(\d\d?) ?[-–] ?(\d\d?)", cell):
            readings.append(list(range(int(span[1]) - first, int(span[2]) - first + 1)))
    usable = [
        rows
        for rows in readings
        if rows and all(0 <= row < 2**16 and problem.label(row) is not None for row in rows)
    ]
    if not usable:
        raise Unreadable.cell(say, line, "rows")
    return usable


def _as_bits(cell: str, n: int) -> list[int]:
    """Read a cell as rows named by their `n` bits; [] if it cannot be read so.

    Spreadsheets drop leading zeros, so 11 may stand for 011. So may (0, 1, 1).
    """
    spelt_out = rf"[01](?:\D+[01]){{{n - 1}}}"
    if re.search(r"\d\d", cell):  # then only brackets tell 0, 1, 10 from (0, 1), 10
        spelt_out = rf"[(\[]\s*{spelt_out}\s*[)\]]"
    names = [re.sub(r"\D", "", name) for name in re.findall(rf"{spelt_out}|\d+", cell)]
    is_binary = all(re.fullmatch(f"[01]{{1,{n}}}", name) for name in names)
    return [int(name, 2) for name in names] if is_binary else []
