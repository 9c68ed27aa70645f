"""The techniques that suit each kind of problem."""

from collections.abc import Iterator
from functools import singledispatch

from separability.arithmetic.sparse_matrix import SparseMatrix
from separability.checker.fast import Certificate
from separability.model.problems.points import Points
from separability.model.problems.problem import Problem, unregistered_kind
from separability.model.problems.symbolic import Symbolic
from separability.model.problems.table import TruthTable
from separability.solver import point_proposals
from separability.solver.sparse.proposals import sparse_proposals
from separability.solver.tables.proposals import table_proposals
from separability.solver.wide.proposals import wide_proposals
from separability.support.budget import Budget

_LARGE = 2**18  # cells, from which it pays to leave the zeros out


@singledispatch
def techniques(problem: Problem, budget: Budget) -> Iterator[Certificate]:
    """Propose certificates for the problem, the quickest first. The last is always right."""
    raise unregistered_kind(problem)


@techniques.register
def _for_points(points: Points, budget: Budget) -> Iterator[Certificate]:
    """Choose the sparse or the dense techniques for points."""
    if isinstance(points.matrix, SparseMatrix):
        return sparse_proposals(points, budget)
    if len(points) * points.dimension > _LARGE and points.matrix.is_mostly_zeros:
        return sparse_proposals(points.sparse(), budget)
    return point_proposals.proposals(points, budget)


techniques.register(TruthTable, table_proposals)
techniques.register(Symbolic, wide_proposals)
