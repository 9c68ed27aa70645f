"""Anything may propose an answer; only the checker accepts one."""

from typing import Any, Literal, TypeVar

from separability.checker import objection
from separability.model.budget import Budget
from separability.model.errors import InputError, quoted
from separability.model.neuron import Certificate, Network, Neuron
from separability.model.table import Problem, TruthTable
from separability.readers.problems import as_problem
from separability.solver import for_points, for_tables, with_z3
from separability.solver.result import Result

Engine = Literal["auto", "z3"]
Answer = TypeVar("Answer", Neuron, Network)

BUG = "an exact technique gave a wrong answer; please report this input"


def solve(problem: Any, engine: Engine = "auto", timeout: float | None = None) -> Result:
    """Decide whether one neuron can compute the problem, with a certificate either way.

    Raises `Undecided` after `timeout` seconds.

    >>> solve("or")
    <separable: Neuron(weights=(1, 1), threshold=1/2)>
    >>> solve("xor").proof
    Proof(multipliers={0: 1, 1: 1, 2: 1, 3: 1})
    """
    budget = Budget(timeout)
    problem = as_problem(problem)
    return Result(problem, decide(problem, budget, engine))


def decide(problem: Problem, budget: Budget, engine: Engine = "auto") -> Certificate:
    if engine == "z3":
        proposals = with_z3.proposals(problem, budget)
    elif engine != "auto":
        raise InputError(f"there is no engine {quoted(engine)}; use 'auto' or 'z3'")
    elif isinstance(problem, TruthTable):
        proposals = for_tables.proposals(problem, budget)
    else:
        proposals = for_points.proposals(problem, budget)
    budget.check()
    for certificate in proposals:
        if objection(problem, certificate) is None:
            return certificate
        budget.check()
    raise AssertionError(BUG)


def checked(problem: Problem, answer: Answer) -> Answer:
    if objection(problem, answer):
        raise AssertionError(BUG)
    return answer
