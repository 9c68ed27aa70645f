"""What a kind of exercise provides: how it is drawn, stored, set, solved and marked."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from random import Random
from typing import Any, ClassVar, Self

from separability.arithmetic.numbers import Number, show
from separability.classroom.attempts import Mark
from separability.classroom.lines import Line
from separability.model.convention import Convention
from separability.model.table import TruthTable
from separability.reports.document import Block, Figure, Heading, Table, Text
from separability.reports.voice import Voice

BOX = "_" * 7
_ACROSS = 8


@dataclass(frozen=True)
class Wishes:
    """What the teacher has asked of every exercise."""

    inputs: int
    convention: Convention
    rule: str
    corrections: int


@dataclass(frozen=True)
class Solution:
    """Each line has its part's name, and then a cell for each weight, the threshold, and rows."""

    blocks: list[Block]
    lines: list[list[str]]


@dataclass(frozen=True)
class Exercise(ABC):
    kind: ClassVar[str]

    table: TruthTable
    convention: Convention

    @classmethod
    @abstractmethod
    def draw(cls, rng: Random, wishes: Wishes) -> Self: ...

    def to_json(self) -> dict[str, Any]:
        return {"kind": self.kind, "table": str(self.table), **asdict(self.convention)}

    @classmethod
    def from_json(cls, table: TruthTable, convention: Convention, fields: dict[str, Any]) -> Self:
        return cls(table, convention)

    @abstractmethod
    def task(self, say: Voice) -> Iterator[Block]:
        """As the student reads it, with room for the answer."""

    @abstractmethod
    def solution(self, say: Voice) -> Solution: ...

    @abstractmethod
    def part(self, written: str) -> int | None:
        """Which part a line of the answers is, by its cell "part"."""

    @abstractmethod
    def grade(self, say: Voice, lines: dict[int, Line]) -> Mark:
        """It may raise `Unreadable`."""

    def may_name_row(self, cell: str) -> bool:
        """Whether a lone integer makes sense in the cell "rows"."""
        return False

    def across(self, say: Voice) -> Table:
        """The truth table across the page, to save paper, and eight rows to a line."""
        names, outputs = list(map(self.table.row_name, self.table.rows.tolist())), str(self.table)
        lines: list[list[Text]] = []
        for start in range(0, len(names), _ACROSS):
            lines.append([say("column.row"), *names[start : start + _ACROSS]])
            lines.append([say("column.output"), *outputs[start : start + _ACROSS]])
        return Table(lines[0], lines[1:], "l" + "c" * (len(lines[0]) - 1))

    def line(
        self, part: str, weights: Sequence[Number], threshold: Number, rows: str = ""
    ) -> list[str]:
        """One line of the key's spreadsheet."""
        cells = [*map(show, weights), *[""] * (self.table.dimension - len(weights))]
        return [part, *cells, show(self.convention.offset(threshold)), rows]


def without_figures(blocks: Iterable[Block]) -> list[Block]:
    """And without headings, for a key that is short."""
    return [block for block in blocks if not isinstance(block, Figure | Heading)]
