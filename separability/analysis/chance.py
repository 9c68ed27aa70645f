"""How often random labels would be separable (Cover, 1965)."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from separability.analysis.question import Question
from separability.arithmetic.numbers import rounded
from separability.model.problems.problem import Problem
from separability.readers.given import as_problem
from separability.reports import formulas as f
from separability.reports.document import Block, Inline
from separability.reports.voice import Voice
from separability.support import limits
from separability.support.validation import whole_number


def chance(problem: Any, dimension: int | None = None) -> Fraction:
    """The share of all labellings that a plane separates, for points in general position.

    Give a problem, or the numbers of rows and inputs. For other points it is an upper bound.

    >>> chance("xor"), chance(202, 100)
    (Fraction(7, 8), Fraction(1, 2))
    """
    if dimension is None:
        problem = as_problem(problem)
        problem, dimension = len(problem), problem.dimension
    rows, d = whole_number(problem, "the number of rows"), whole_number(dimension, "the dimension")
    if d >= rows - 1:
        return Fraction(1)
    limits.check_cells(rows, min(d, rows - d) // 64 + 1, "Cover's sum")
    total, ways = 0, 1
    for k in range(d + 1):
        total, ways = total + ways, ways * (rows - 1 - k) // (k + 1)
    return Fraction(total, 2 ** (rows - 1))


def sentence(say: Voice, problem: Problem, key: str = "chance.share") -> list[Inline]:
    percent = Fraction(rounded(100 * chance(problem), 3))
    inputs = say("problem.inputs", count=problem.dimension)
    return say(key, count=len(problem), inputs=inputs, percent=f.number(percent))


@dataclass(frozen=True)
class _Chance:
    share: float


def _answer(problem: Problem, timeout: float | None = None) -> _Chance:
    return _Chance(float(chance(problem)))


def _section(say: Voice, problem: Problem, _: _Chance) -> Iterator[Block]:
    yield say.heading("chance.heading")
    yield say.paragraph(sentence(say, problem))


RECORD = Question(_answer, _section, ("share",))
