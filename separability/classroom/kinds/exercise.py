"""What a kind of exercise provides: how it is drawn, stored, set, solved and marked."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import zip_longest
from random import Random
from typing import Any, ClassVar, Self

from separability.arithmetic.numbers import Number, show
from separability.classroom.kinds import problems
from separability.classroom.kinds.answers import Lines
from separability.classroom.kinds.credit import Credit, Mark
from separability.model.convention import Convention
from separability.model.nonlinear.network import Network
from separability.model.problems.problem import Problem
from separability.reports import formulas as f
from separability.reports.document import Blank, Block, Figure, Heading, Table, Text
from separability.reports.sections import statement
from separability.reports.voice import Voice

_ACROSS = 8

type Key = dict[str, dict[str, str]]
"""A right answer: for each part as the sheet names it, the cell of each column."""


@dataclass(frozen=True)
class Wishes:
    """What the teacher has asked of one exercise. What is None is drawn."""

    kind: str
    inputs: int
    convention: Convention
    rule: str
    corrections: int
    problem: Problem | None = None
    separable: bool | None = None
    network: Network | None = None
    start: tuple[Number, ...] | None = None  # the weights, then the threshold
    rate: Number | None = None
    order: tuple[int, ...] | None = None


@dataclass(frozen=True)
class Exercise(ABC):
    kind: ClassVar[str]
    takes: ClassVar[tuple[str, ...]]  # the keys that an assignment may give it

    problem: Problem
    convention: Convention

    @classmethod
    @abstractmethod
    def draw(cls, rng: Random, wishes: Wishes) -> Self: ...

    def to_json(self) -> dict[str, Any]:
        return {"kind": self.kind, **problems.to_json(self.problem), **asdict(self.convention)}

    @classmethod
    def from_json(cls, problem: Problem, convention: Convention, fields: dict[str, Any]) -> Self:
        return cls(problem, convention)

    @property
    def difficulty(self) -> Hashable:
        """What the versions of an exam must have in common."""
        return min(self.problem.positives, len(self.problem) - self.problem.positives)

    @abstractmethod
    def question(self, say: Voice) -> Iterator[Block]: ...

    @abstractmethod
    def form(self, say: Voice) -> Iterator[Block]:
        """Room for the answer, with a `Blank` for each cell."""

    @abstractmethod
    def key(self, say: Voice) -> Key: ...

    @abstractmethod
    def worked(self, say: Voice) -> Iterator[Block]:
        """The solution, for the teacher."""

    @abstractmethod
    def part(self, written: str) -> str | None:
        """Its own name for a part, however that was written; None if it has no such part."""

    @abstractmethod
    def grade(self, say: Voice, lines: Lines, credit: Credit) -> Mark:
        """It may raise `Unreadable`."""

    def may_name_row(self, cell: str) -> bool:
        """Whether a lone integer makes sense in the cell "rows"."""
        return False

    def given_rows(self, say: Voice) -> Table:
        """A truth table runs across the page, to save paper."""
        problem = self.problem
        if not problem.is_boolean:
            return statement.rows_table(say, problem, problem.rows.tolist())
        outputs, lines = str(problem), list[list[Text]]()
        names = list(map(problem.row_name, range(len(outputs))))
        for start in range(0, len(names), _ACROSS):
            lines.append([say("column.row"), *names[start : start + _ACROSS]])
            lines.append([say("column.output"), *outputs[start : start + _ACROSS]])
        return Table(lines[0], lines[1:], "l" + "c" * (len(lines[0]) - 1))

    def columns(self, size: int) -> list[str]:
        return [*(f"w{j + 1}" for j in range(size)), "b" if self.convention.bias else "t"]

    def blanks(self, part: str, size: int, spare: bool = False) -> list[Text]:
        """For a neuron with so many weights."""
        return [Blank(part, column, spare=spare) for column in self.columns(size)]

    def neuron_form(self, say: Voice, part: str, size: int) -> Table:
        return Table([*f.weights(size), say.offset], [self.blanks(part, size)], "c" * (size + 1))

    def cells(self, weights: Sequence[Number], threshold: Number) -> dict[str, str]:
        values = map(show, (*weights, self.convention.offset(threshold)))
        return dict(zip(self.columns(len(weights)), values, strict=True))


def two_abreast(header: list[Text], pairs: list[list[Text]]) -> Table:
    """A long list of names and blanks, in two columns to save paper."""
    half = (len(pairs) + 1) // 2
    cells = [[*a, *b] for a, b in zip_longest(pairs[:half], pairs[half:], fillvalue=("", ""))]
    return Table(header * 2, cells, "rlrl")


def without_figures(blocks: Iterable[Block]) -> list[Block]:
    """And without headings, for a key that is short."""
    return [block for block in blocks if not isinstance(block, Figure | Heading)]
