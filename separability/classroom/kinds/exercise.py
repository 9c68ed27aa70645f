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
from separability.locales import Language
from separability.model.convention import Convention
from separability.model.nonlinear.network import Network
from separability.model.problems.problem import Problem
from separability.reports import formulas as f
from separability.reports.document import Blank, Block, Figure, Heading, Table, Text
from separability.reports.sections import statement
from separability.reports.voice import Voice

_ROWS_ACROSS = 8  # rows of a truth table that fit across the page

type Key = dict[str, dict[str, str]]
"""A right answer: for each part as the sheet names it, the cell of each column."""


@dataclass(frozen=True)
class ExerciseSpec:
    """What the teacher has asked of one exercise.

    What is None is drawn at random. The fields' names are hashed into a set's stored `recipe`, so
    they must not change.
    """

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
    """One exercise on one student's sheet. Each kind of exercise is a subclass."""

    kind: ClassVar[str]
    assignment_keys: ClassVar[tuple[str, ...]]  # the keys that an assignment may give it
    intercept: ClassVar[bool] = True  # whether its neurons have a threshold or a bias

    problem: Problem
    convention: Convention

    @classmethod
    @abstractmethod
    def draw(cls, rng: Random, spec: ExerciseSpec) -> Self:
        """Draw an exercise at random, as far as the `spec` leaves it open."""

    def to_json(self) -> dict[str, Any]:
        """Return the fields that a set's file stores."""
        return {"kind": self.kind, **problems.to_json(self.problem), **asdict(self.convention)}

    @classmethod
    def from_json(cls, problem: Problem, convention: Convention, fields: dict[str, Any]) -> Self:
        """Rebuild an exercise from its stored `fields`, given its problem and convention."""
        return cls(problem, convention)

    def voice(self, words: Language) -> Voice:
        """Return the voice that writes this exercise's neurons, in a language."""
        return Voice(words, self.convention, self.intercept)

    @property
    def difficulty(self) -> Hashable:
        """A measure of difficulty, which must be equal in all the versions of an exam."""
        return min(self.problem.positives, len(self.problem) - self.problem.positives)

    @abstractmethod
    def question(self, say: Voice) -> Iterator[Block]:
        """Yield the question as the sheet prints it."""

    @abstractmethod
    def answer_form(self, say: Voice) -> Iterator[Block]:
        """Yield the room for the answer, with a `Blank` for each cell."""

    @abstractmethod
    def answer_key(self, say: Voice) -> Key:
        """Return a right answer, in the cells in which a student would write it."""

    @abstractmethod
    def worked_solution(self, say: Voice) -> Iterator[Block]:
        """Yield the worked solution, for the teacher."""

    @abstractmethod
    def canonical_part(self, written: str) -> str | None:
        """Return the internal name of a part, however it was written; None if there is none."""

    @abstractmethod
    def grade(self, say: Voice, lines: Lines, credit: Credit) -> Mark:
        """Mark a student's answer. It may raise `Unreadable`."""

    def spare_parts(self, say: Voice) -> list[str]:
        """Name the lines that a blank spreadsheet has after the key's, to hide their number."""
        return []

    def may_name_row(self, cell: str) -> bool:
        """Whether a lone integer makes sense in the cell "rows"."""
        return False

    def problem_table(self, say: Voice) -> Table:
        """Tabulate the problem for the question.

        A truth table runs across the page, to save paper.
        """
        problem = self.problem
        if not problem.is_boolean:
            return statement.rows_table(say, problem, problem.rows.tolist())
        outputs, lines = str(problem), list[list[Text]]()
        names = list(map(problem.row_name, range(len(outputs))))
        for start in range(0, len(names), _ROWS_ACROSS):
            lines.append([say("column.row"), *names[start : start + _ROWS_ACROSS]])
            lines.append([say("column.output"), *outputs[start : start + _ROWS_ACROSS]])
        return Table(lines[0], lines[1:], "l" + "c" * (len(lines[0]) - 1))

    def columns(self, size: int) -> list[str]:
        """Name the answer's columns for a neuron of `size` weights: w1, w2, ..., and t or b."""
        return [*(f"w{j + 1}" for j in range(size)), "b" if self.convention.bias else "t"]

    def blanks(self, part: str, size: int, spare: bool = False) -> list[Text]:
        """Return the blanks for a neuron of `size` weights and its threshold or bias."""
        return [Blank(part, column, spare=spare) for column in self.columns(size)]

    def neuron_form(self, say: Voice, part: str, size: int) -> Table:
        """Return a one-line table in which to write a neuron."""
        return Table([*f.weights(size), say.offset], [self.blanks(part, size)], "c" * (size + 1))

    def cells(self, weights: Sequence[Number], threshold: Number) -> dict[str, str]:
        """Write a neuron's values as the cells of an answer, by column."""
        values = map(show, (*weights, self.convention.offset(threshold)))
        return dict(zip(self.columns(len(weights)), values, strict=True))


def two_column_table(header: list[Text], pairs: list[list[Text]]) -> Table:
    """Lay out a long list of names and values in two columns, to save paper."""
    half = (len(pairs) + 1) // 2
    cells = [[*a, *b] for a, b in zip_longest(pairs[:half], pairs[half:], fillvalue=("", ""))]
    return Table(header * 2, cells, "rlrl")


def without_figures(blocks: Iterable[Block]) -> list[Block]:
    """Drop the figures and headings, to keep an answer key or feedback short."""
    return [block for block in blocks if not isinstance(block, Figure | Heading)]
