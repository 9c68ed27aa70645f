"""The verdict, by the techniques that suit the problem and the engine."""

from typing import Literal

from separability.checker.fast import Certificate
from separability.model.convention import Convention
from separability.model.problems.problem import Problem
from separability.readers.given import Labelling, ProblemLike, as_problem
from separability.solver.acceptance import first_accepted
from separability.solver.result import Result
from separability.solver.smt.proposals import z3_proposals
from separability.solver.techniques import techniques
from separability.support.budget import Budget, Timeout
from separability.support.errors import InputError, quoted

type Engine = Literal["auto", "z3"]


def solve(
    problem: ProblemLike,
    y: Labelling | None = None,
    *,
    bipolar: bool = False,
    engine: Engine = "auto",
    timeout: Timeout = None,
) -> Result:
    """Decide whether one neuron can compute the problem, with a certificate either way.

    With labels `y`, the problem is the rows that they belong to.
    Raises `Undecided` after `timeout` seconds.

    >>> solve("or")
    <separable: Neuron(weights=(1, 1), threshold=1/2)>
    >>> solve("xor").proof
    Proof(multipliers={0: 1, 1: 1, 2: 1, 3: 1})
    """
    with Budget.of(timeout) as budget:
        problem = as_problem(problem, y)
        if bipolar:
            problem = Convention(bipolar=True).on(problem).feed(problem)
        return Result(problem, decide(problem, budget, engine), budget.technique)


def decide(problem: Problem, budget: Budget, engine: Engine = "auto") -> Certificate:
    """The checked certificate for a problem: a neuron if it is separable, or else a proof."""
    if engine not in ("auto", "z3"):
        raise InputError(f"there is no engine {quoted(engine)}; use 'auto' or 'z3'")
    propose = z3_proposals if engine == "z3" else techniques
    return first_accepted(problem, propose(problem, budget), budget)
