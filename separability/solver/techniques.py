"""The techniques that suit each kind of problem."""

from collections.abc import Iterator
from functools import singledispatch

from separability.checker.fast import Certificate
from separability.model.points import Points
from separability.model.problem import Problem, forgotten
from separability.model.symbolic import Symbolic
from separability.model.table import TruthTable
from separability.solver import point_proposals
from separability.solver.tables import table_proposals
from separability.solver.wide import wide_proposals
from separability.support.budget import Budget


@singledispatch
def techniques(problem: Problem, budget: Budget) -> Iterator[Certificate]:
    """Proposals, the quickest first. The last is always right."""
    raise forgotten(problem)


techniques.register(Points, point_proposals.proposals)
techniques.register(TruthTable, table_proposals.proposals)
techniques.register(Symbolic, wide_proposals.proposals)
