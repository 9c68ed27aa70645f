"""Which further answers a report gives unasked.

Each function gives the answer, or None. It goes by the problem's size and never by time, so that
a report repeats exactly.
"""

from separability.analysis.fewest_errors import FewestErrors, fewest_errors
from separability.analysis.lowest_degree import LowestDegree, degree_up_to, lowest_degree
from separability.analysis.max_margin import MaxMargin, max_margin
from separability.analysis.separation import Separation, separation_after
from separability.analysis.smallest_network import (
    SmallestNetwork,
    peeling,
    smallest_network,
    stripes,
)
from separability.model.problems.problem import Problem
from separability.reports.sections.polynomial import LIFTED_ROWS
from separability.solver.acceptance import checked
from separability.solver.result import Result
from separability.support.budget import Budget

_DRAWN_ROWS, _DRAWN_UNITS = 2_000, 6  # of a network in the plane that can still be read
_TELLING_DEGREE = 4  # past this, a curve that winds around every noisy point teaches nothing


def _is_tiny(problem: Problem) -> bool:
    """Whether a class could check it by hand."""
    return len(problem) <= 16 and problem.dimension <= 4


def margin(result: Result, budget: Budget) -> MaxMargin | None:
    quick = result and not result.problem.is_boolean and result.problem.dimension <= 64
    return max_margin(result.problem, budget) if quick else None


def network(result: Result, budget: Budget) -> SmallestNetwork | None:
    """A larger problem gets a network built without search, if that is small enough to show."""
    problem = result.problem
    if result:
        return None
    if _is_tiny(problem):
        return smallest_network(problem, budget)
    if problem.dimension == 2 and len(problem) <= _DRAWN_ROWS:
        built = peeling(problem.points, _DRAWN_UNITS, budget)
    elif problem.is_boolean and problem.dimension <= 16:
        built = stripes(problem.points, *problem.points.matrix.integers(), most=32)
    else:
        return None
    return SmallestNetwork(checked(problem, built), 2) if built else None


def polynomial(result: Result, budget: Budget) -> LowestDegree | None:
    problem = result.problem
    if result.proof is None:
        return None
    if _is_tiny(problem) or (problem.is_boolean and problem.dimension <= 5):
        return lowest_degree(problem, budget)
    if problem.dimension != 2 or len(problem) > LIFTED_ROWS:
        return None
    return degree_up_to(problem, result.proof, _TELLING_DEGREE, budget)


def errors(result: Result, budget: Budget) -> FewestErrors | None:
    quick = not result and _is_tiny(result.problem)
    return fewest_errors(result.problem, budget) if quick else None


def separation(result: Result, budget: Budget) -> Separation | None:
    quick = not result and not result.problem.is_boolean and result.problem.dimension <= 100
    return separation_after(result, budget) if quick else None
