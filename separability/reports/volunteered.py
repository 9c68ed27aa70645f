"""Which further answers a report gives unasked.

Each function gives the answer, or None. It goes by the problem's size and never by time, so that
a report repeats exactly.
"""

from separability.analysis.fewest_errors import FewestErrors, fewest_errors
from separability.analysis.lowest_degree import LowestDegree, degree_up_to, lowest_degree
from separability.analysis.max_margin import MaxMargin, max_margin
from separability.analysis.smallest_network import (
    SmallestNetwork,
    decision_list_network,
    parallel_network,
    smallest_network,
)
from separability.model.problems.problem import Problem
from separability.reports.sections.polynomial import LIFTED_ROWS
from separability.solver.acceptance import checked
from separability.solver.result import Result
from separability.support.budget import Budget

# A figure of a network in the plane can still be read at this size.
_DRAWN_ROWS = 2_000
_DRAWN_UNITS = 6
# Up to these sizes each answer is quick enough to give unasked.
_MARGIN_INPUTS = 64
_POLYNOMIAL_INPUTS = 5  # of a truth table
_STRIPES_INPUTS = 16
_STRIPES_UNITS = 32
_TELLING_DEGREE = 4  # past this, a curve that winds around every noisy point teaches nothing


def _is_tiny(problem: Problem) -> bool:
    """Whether the problem is small enough for students to check an answer by hand."""
    return len(problem) <= 16 and problem.dimension <= 4


def margin(result: Result, budget: Budget) -> MaxMargin | None:
    """Find the maximum margin, for separable points of moderate dimension."""
    quick = result and not result.problem.is_boolean and result.problem.dimension <= _MARGIN_INPUTS
    return max_margin(result.problem, timeout=budget) if quick else None


def network(result: Result, budget: Budget) -> SmallestNetwork | None:
    """Find a network for a problem that is not separable: the smallest, if the problem is tiny.

    A larger problem gets a network built without search, if that is small enough to show.
    """
    problem = result.problem
    if result:
        return None
    if _is_tiny(problem):
        return smallest_network(problem, timeout=budget)
    if problem.dimension == 2 and len(problem) <= _DRAWN_ROWS:
        built = decision_list_network(problem.points, _DRAWN_UNITS, budget)
    elif problem.is_boolean and problem.dimension <= _STRIPES_INPUTS:
        built = parallel_network(
            problem.points, *problem.points.matrix.integers(), most=_STRIPES_UNITS
        )
    else:
        return None
    return SmallestNetwork(result.problem, checked(problem, built), 2) if built else None


def polynomial(result: Result, budget: Budget) -> LowestDegree | None:
    """Find the separating polynomial of lowest degree, for a small problem that needs one."""
    problem = result.problem
    if result.proof is None:
        return None
    if _is_tiny(problem) or (problem.is_boolean and problem.dimension <= _POLYNOMIAL_INPUTS):
        return lowest_degree(problem, timeout=budget)
    if problem.dimension != 2 or len(problem) > LIFTED_ROWS:
        return None
    return degree_up_to(problem, result.proof, _TELLING_DEGREE, budget)


def errors(result: Result, budget: Budget) -> FewestErrors | None:
    """Find the fewest misclassified rows, for a tiny problem that is not separable."""
    quick = not result and _is_tiny(result.problem)
    return fewest_errors(result.problem, timeout=budget) if quick else None
