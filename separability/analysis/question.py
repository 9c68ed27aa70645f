"""What a further question provides, for `solve` and `explain` to ask it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from separability.model.problems.problem import Problem
from separability.reports.document import Block
from separability.reports.voice import Voice
from separability.solver.result import Result
from separability.support.budget import Budget


@dataclass(frozen=True)
class Question[T]:
    """`answer` takes a problem and a `timeout`. `fields` are the attributes that go into JSON.

    `unasked` answers if a report should volunteer it. It must go by the problem's size, never by
    time, so that a report repeats exactly.
    """

    answer: Callable[..., T]
    section: Callable[[Voice, Problem, T], Iterator[Block]]
    fields: tuple[str, ...]
    unasked: Callable[[Result, Budget], T | None] = lambda result, budget: None
    needs_neuron: bool = False
    geometric: bool = False  # so its answer changes when the inputs are recoded

    def ask(self, problem: Problem, timeout: float | None) -> T:
        return self.answer(problem) if timeout is None else self.answer(problem, timeout=timeout)


def is_tiny(problem: Problem) -> bool:
    """Small enough for a class to check by hand."""
    return len(problem) <= 16 and problem.dimension <= 4
