"""What z3 itself answers, when it is handed the inequalities just as they are printed."""

from collections.abc import Iterator

from separability.checker.claims import BUG
from separability.model.problems.problem import Problem
from separability.reports import smtlib
from separability.reports.document import Block
from separability.reports.voice import Voice
from separability.solver.smt.session import Z3
from separability.support.budget import Budget


def answer_blocks(say: Voice, problem: Problem, separable: bool, budget: Budget) -> Iterator[Block]:
    """Run z3 on the printed inequalities, and report its model or its unsatisfiable core."""
    z3, assertions = Z3(budget), smtlib.assertions(problem, say.convention, say.intercept)
    unknowns = z3.declare("Real", smtlib.unknowns(problem, say.convention, say.intercept))
    rows = dict(zip(z3.declare("Bool", list(assertions)), problem.rows.tolist(), strict=True))
    z3.require([f"(=> {name} {assertion})" for name, assertion in assertions.items()])
    if z3.satisfiable(list(assertions)) != separable:
        raise AssertionError(BUG)
    if separable:
        model = z3.numbers(unknowns)
        *weights, offset = model if say.intercept else [*model, 0]
        values = say.values(weights, say.convention.offset(offset))
        yield say.paragraph("system.z3_sat", "system.z3_model", values=values)
    else:
        core = sorted(rows[name] for name in z3.core())
        yield say.paragraph("system.z3_unsat", "system.z3_core", rows=say.rows(problem, core))
