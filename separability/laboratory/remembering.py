"""Searches and training are done once for the same rows, whatever a lab's language."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, wraps

from separability.model.problems.points import detached
from separability.model.problems.problem import Problem

_MOST_PROBLEMS = 1024  # a lab has a little over 300


@dataclass(frozen=True)
class _ByRows:
    """A problem that equals any other of its kind with the same labelled rows."""

    rows: tuple[object, ...]
    problem: Problem = field(compare=False)


def remembered[T](work: Callable[[Problem], T]) -> Callable[[Problem], T]:
    """Cache a function that depends on a problem's rows alone. Its results must not be changed."""
    cached = lru_cache(_MOST_PROBLEMS)(lambda key: work(key.problem))

    @wraps(work)
    def recall(problem: Problem) -> T:
        rows = [(row, problem.point(row), problem.label(row)) for row in problem.rows.tolist()]
        return cached(_ByRows((type(problem), problem.is_boolean, *rows), detached(problem)))

    return recall
