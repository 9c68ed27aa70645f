"""Many problems at once, through joblib and so through any of its backends."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from numbers import Integral
from typing import Any

lazy from joblib import Parallel, delayed

from separability.model.problems.table import TruthTable
from separability.solver.result import Result
from separability.solver.tables.bulk import MOST_INPUTS, solve_tables
from separability.solver.verdict import Engine, solve
from separability.support.budget import Timeout
from separability.support.errors import InputError, SeparabilityError
from separability.support.progress import announce

_PARTS = 64  # slices of a batch; enough to share among workers and to show progress
_BULK = 256  # tables of one size, from which solve_tables is quicker


def solve_many(
    problems: Iterable[Any],
    jobs: int = 1,
    engine: Engine = "auto",
    timeout: Timeout = None,
    *,
    intercept: bool = True,
) -> list[Result | SeparabilityError]:
    """Solve each of many problems, in parallel if you ask for several workers.

    A bad or undecided problem gives its error in place of a result, and the others are still
    solved. For millions of small truth tables, `solve_tables` is quicker.

    Parameters
    ----------
    problems : iterable or dict
        The problems, each an ``(X, y)`` pair or a whole problem as for `solve`. Of a dict,
        the values are taken.
    jobs : int, default 1
        The number of joblib workers; -1 takes every core.
    engine : {"auto", "z3"}, default "auto"
        Whether to use the techniques that suit the problem, or the SMT solver z3.
    timeout : float, optional
        The most seconds to spend on each problem. By default there is no limit.
    intercept : bool, default True
        Whether the neuron has a bias. Without one its threshold is 0, so its hyperplane passes
        through the origin.

    Returns
    -------
    list of Result or SeparabilityError
        For each problem in order, the `Result` that `solve` gives or the error that it
        raises. An error counts as true, so test the type before reading the verdict.

    Raises
    ------
    InputError
        If `problems` is one string, or `jobs` is zero or not an integer.

    Examples
    --------
    >>> import separability as sep
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]
    >>> [result.separable for result in sep.solve_many([(X, y), "or", "xor"])]
    [True, True, False]
    """
    if isinstance(problems, str):
        raise InputError("solve_many takes a list of problems; for one problem use solve")
    items = list(problems.values() if isinstance(problems, dict) else problems)
    work = partial(_solve_each, engine=engine, timeout=timeout, intercept=intercept)
    return [result for part in in_parts(work, items, jobs, "Solving") for result in part]


def in_parts[T, R](
    work: Callable[[Sequence[T]], R], items: Sequence[T], jobs: int, task: str, parts: int = _PARTS
) -> Iterator[R]:
    """Yield the result of `work` on each slice of the items, in order, using `jobs` workers."""
    if not isinstance(jobs, Integral) or not jobs:
        raise InputError(f"jobs is {jobs!r}; give the number of workers, or -1 for every core")
    size = max(1, len(items) // parts)
    slices = [items[start : start + size] for start in range(0, len(items), size)]
    results: Iterable[R] = map(work, slices)
    if jobs != 1:
        try:
            workers = Parallel(n_jobs=int(jobs), return_as="generator")
        except ValueError:  # such a backend reports nothing until all is done
            workers = Parallel(n_jobs=int(jobs))
        results = workers(map(delayed(work), slices))
    announce(task, 0, len(items) if len(items) > 1 else None)
    for done, result in enumerate(results, 1):
        announce(task, min(done * size, len(items)), len(items))
        yield result
    announce("Working")


def _solve_each(
    problems: Sequence[Any], engine: Engine, timeout: Timeout, intercept: bool
) -> list[Result | SeparabilityError]:
    """Solve one worker's share of the problems, with an error in place of each failure."""
    results: list[Result | SeparabilityError] = []
    known = _neurons_in_bulk(problems) if intercept and engine == "auto" and timeout != 0 else {}
    solved = partial(solve, intercept=intercept, engine=engine, timeout=timeout)
    for place, problem in enumerate(problems):
        try:
            results.append(known.get(place) or solved(problem))
        except SeparabilityError as error:
            results.append(error)
    return results


def _neurons_in_bulk(problems: Sequence[Any]) -> dict[int, Result]:
    """The results, by index, of the small separable tables, from `solve_tables`.

    The others are left out, since a proof is as quickly found alone.
    """
    by_size, found = defaultdict(list), {}
    for place, each in enumerate(problems):
        if isinstance(each, TruthTable) and each.dimension <= MOST_INPUTS and each.is_full:
            by_size[each.dimension].append(place)
    for n, places in by_size.items():
        if len(places) >= _BULK:
            solved = solve_tables([problems[place].on for place in places], n)
            for k in solved.separable.nonzero()[0].tolist():
                table, neuron = problems[places[k]], solved.neuron(k)
                assert neuron is not None
                found[places[k]] = Result(table, neuron.named(table.inputs), "tables in bulk")
    return found
