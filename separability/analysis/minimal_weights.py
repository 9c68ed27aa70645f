"""The smallest integer weights, by exact branch and bound.

Each node is a linear program, solved in integers. Nodes are taken cheapest first, so the first
one whose weights are whole and right on every row is the minimum (Land and Doig, 1960).
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from heapq import heappop, heappush
from itertools import count
from math import ceil

from separability.analysis.weight_programs import (
    Objective,
    OrderedPrograms,
    Program,
    any_signs_program,
)
from separability.arithmetic.numbers import absolute
from separability.model.answer import WithNeuron
from separability.model.neuron import Neuron
from separability.model.problems.problem import Problem
from separability.model.problems.symbolic import NARROW, Symbolic
from separability.readers.given import Labelling, ProblemLike, as_problem
from separability.solver.acceptance import checked
from separability.solver.reductions import OnUsed
from separability.solver.simplex import Simplex
from separability.solver.verdict import decide
from separability.support.budget import SEARCH_SECONDS, Budget, Timeout
from separability.support.errors import InputError, Undecided, quoted

_MOST_UNKNOWNS = 1000  # unknowns; past this, one pivot takes seconds


@dataclass(frozen=True)
class MinimalWeights(WithNeuron):
    """The smallest integer weights found, as `minimal_weights` returns them.

    Parameters
    ----------
    problem : Problem
        The problem that was solved.
    neuron : Neuron
        A separating neuron with integer weights.
    proved : bool
        Whether the weights are proved minimal.
    objective : {"sum", "max"}, default "sum"
        Whether the sum or the maximum of the absolute values was minimised.
    unequal : tuple of tuple of str, default ()
        The names in each set of interchangeable inputs whose weights differ.

    Attributes
    ----------
    total, largest : int
        The sum and the maximum of the weights' absolute values.
    weights : tuple of int
        The neuron's weights, one for each input.
    threshold, bias : Fraction
        The neuron fires when ``w.x > threshold``. The bias is minus the threshold.

    Examples
    --------
    >>> import separability as sep
    >>> found = sep.minimal_weights("11000100")
    >>> found.total, found.largest, found.proved
    (4, 2, True)
    """

    problem: Problem = field(repr=False, compare=False)
    neuron: Neuron
    proved: bool
    objective: Objective = "sum"
    unequal: tuple[tuple[str, ...], ...] = ()

    @property
    def total(self) -> int:
        """The sum of the weights' absolute values."""
        return _size(self.neuron, "sum")

    @property
    def largest(self) -> int:
        """The greatest of the weights' absolute values."""
        return _size(self.neuron, "max")


def minimal_weights(
    problem: ProblemLike,
    y: Labelling | None = None,
    *,
    timeout: Timeout = SEARCH_SECONDS,
    objective: Objective = "sum",
) -> MinimalWeights:
    """Find the separating neuron with the smallest integer weights.

    The integer program is solved by exact branch and bound [1]_. The threshold is not counted
    and need not be an integer. In a full truth table, interchangeable inputs get equal weights
    wherever that costs nothing.

    Parameters
    ----------
    problem : ProblemLike
        The rows X, with `y` beside them; or a whole problem, such as ``"xor"`` or a `Points`.
    y : array-like or str, optional
        A label for each row of X, or the name of the data frame's column that holds them.
    timeout : float or None, default 30.0
        The seconds to search for, after which the best answer so far is returned. None sets
        no limit.
    objective : {"sum", "max"}, default "sum"
        Whether to minimise the sum or the maximum of the weights' absolute values.

    Returns
    -------
    MinimalWeights
        The `neuron` for the `problem`, whether it is `proved` minimal for the `objective`,
        the `total` and `largest` absolute weight, and the interchangeable inputs left
        `unequal`.

    Raises
    ------
    InputError
        If the problem is not separable, or if it or an option cannot be used.
    Undecided
        If the time runs out before there is any answer.

    References
    ----------
    .. [1] A. H. Land and A. G. Doig, "An automatic method of solving discrete programming
       problems", Econometrica 28, 1960.

    Examples
    --------
    >>> import separability as sep
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]
    >>> found = sep.minimal_weights(X, y)
    >>> found.weights, found.proved
    ((1, 1), True)
    >>> sep.minimal_weights("11000100").weights
    (-1, -2, 1)
    """
    if objective not in ("sum", "max"):
        raise InputError(f"the objective is {quoted(objective)}; use 'sum' or 'max'")
    with Budget.of(timeout) as budget:
        return smallest(as_problem(problem, y), budget, objective)


def smallest(problem: Problem, budget: Budget, objective: Objective = "sum") -> MinimalWeights:
    """The best integer weights that branch and bound finds within the budget."""
    if isinstance(problem, Symbolic) and len(problem.used) <= NARROW:
        narrow = OnUsed(problem)
        found = smallest(narrow.table, budget, objective)
        return replace(
            found, problem=problem, neuron=checked(problem, narrow.widened(found.neuron))
        )
    best = MinimalWeights(problem, some_neuron(problem), False, objective)
    if best.total <= 1:
        return replace(best, proved=True)
    search = _search_ordered if problem.is_full else _search_any_signs
    with suppress(Undecided):
        for better in search(problem, best, budget):
            best = better
    return replace(best, neuron=checked(problem, best.neuron))


def some_neuron(problem: Problem) -> Neuron:
    """Any separating neuron, or an error if the problem is not separable."""
    answer = decide(problem, Budget())
    if not isinstance(answer, Neuron):
        raise InputError(
            "the problem is not separable, so it has no neuron to improve; "
            "ask for the fewest errors, the lowest degree or the smallest network"
        )
    return answer


def _size(neuron: Neuron, objective: Objective) -> int:
    """The objective's value: the sum or the maximum of the weights' absolute values."""
    sizes = [0, *map(absolute, neuron.weights)]
    return int(sum(sizes) if objective == "sum" else max(sizes))


def _search_any_signs(
    problem: Problem, best: MinimalWeights, budget: Budget
) -> Iterator[MinimalWeights]:
    """Yield ever better weights for a problem in which their signs and order are unknown."""
    if 2 * problem.dimension <= _MOST_UNKNOWNS:
        program = any_signs_program(problem, budget)
        neuron, _ = _branch_and_bound(
            program, best.objective, _size(best.neuron, best.objective), budget
        )
        yield (best := replace(best, neuron=neuron or best.neuron, proved=True))
        yield _least_sum_at_max(best, program, budget)


def _search_ordered(
    problem: Problem, best: MinimalWeights, budget: Budget
) -> Iterator[MinimalWeights]:
    """Yield ever better weights for a fully specified function, whose inputs can be ordered.

    Interchangeable inputs first share a weight. The mean of unequal weights does as well, so that
    relaxation's bound holds for all.
    """
    ordered, objective = OrderedPrograms(problem), best.objective
    groups = ordered.groups.members

    def search(apart: list[list[int]], below: int) -> tuple[Neuron | None, int]:
        return _branch_and_bound(program(apart), objective, below, budget)

    def program(apart: list[list[int]]) -> Program:
        return ordered.program(
            [m for g in groups for m in ([[i] for i in g] if g in apart else [g])]
        )

    neuron, bound = search([], _size(best.neuron, objective) + 1)
    best = replace(best, neuron=neuron or best.neuron)
    size, shared = _size(best.neuron, objective), [group for group in groups if len(group) > 1]
    apart = [] if neuron else shared
    if bound < size and shared:
        yield best
        if neuron := search(shared, size)[0]:
            best, size, apart = replace(best, neuron=neuron), _size(neuron, objective), shared

    def named(found: MinimalWeights) -> MinimalWeights:
        differing = (g for g in shared if len({absolute(found.neuron.weights[i]) for i in g}) > 1)
        unequal = tuple(tuple(problem.inputs[i] for i in group) for group in differing)
        return replace(found, proved=True, unequal=unequal)

    yield named(best)
    for group in list(apart):
        if neuron := search(fewer := [each for each in apart if each != group], size + 1)[0]:
            best, apart = replace(best, neuron=neuron), fewer
    yield named(_least_sum_at_max(best, program(apart), budget) if objective == "max" else best)


def _least_sum_at_max(best: MinimalWeights, program: Program, budget: Budget) -> MinimalWeights:
    """Among the neurons with the least maximum, the one with the least sum."""
    if best.objective == "sum":
        return best
    capped = replace(
        program, rows=[*program.rows, [*(-c for c in program.costs["max"]), best.largest]]
    )
    return replace(
        best, neuron=_branch_and_bound(capped, "sum", best.total, budget)[0] or best.neuron
    )


def _branch_and_bound(
    program: Program, objective: Objective, below: int, budget: Budget
) -> tuple[Neuron | None, int]:
    """Branch and bound: the cheapest neuron that costs under `below`, and the root's LP bound."""
    cost, queue = program.costs[objective], list[tuple[int, int, Simplex]]()
    if len(cost) > _MOST_UNKNOWNS:
        raise Undecided("undecided: there are too many weights to search")
    ticket = count(0, -1)  # among equals, go deeper

    def offer(node: Simplex) -> int:
        while node.run(budget) is None and (least := ceil(node.value())) < below:
            *v, scale = node.vertex()
            if not (more := program.missed(v, scale)):
                heappush(queue, (least, next(ticket), node))
                return least
            node.add(more)
        return below

    root = Simplex(len(cost), cost)
    bound = offer(root.branch(program.rows) if program.rows else root)
    while queue:
        budget.check()
        node = heappop(queue)[2]
        *v, scale = node.vertex()
        j = max(range(program.whole), key=lambda j: min(v[j] % scale, -v[j] % scale))
        if not v[j] % scale:
            return program.neuron([value // scale for value in v]), bound
        unit, floor = [int(i == j) for i in range(len(v))], v[j] // scale
        offer(node.branch([[*(-u for u in unit), floor]]))
        offer(node.branch([[*unit, -floor - 1]]))
    return None, bound
