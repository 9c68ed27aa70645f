"""Anything may propose an answer; only the checker accepts one."""

from collections.abc import Iterable

from separability.checker.claims import BUG
from separability.checker.fast import Certificate, objection
from separability.model.neuron import Neuron
from separability.model.nonlinear.network import Network
from separability.model.problems.problem import Problem
from separability.support.budget import Budget


def first_accepted(
    problem: Problem, proposals: Iterable[Certificate], budget: Budget, intercept: bool = True
) -> Certificate:
    """The first proposal that the checker accepts."""
    budget.check()
    for certificate in proposals:
        if objection(problem, certificate, intercept) is None:
            if isinstance(certificate, Neuron):
                return certificate.named(problem.inputs)
            return certificate
        budget.check()
    raise AssertionError(BUG)


def checked[Answer: (Neuron, Network)](problem: Problem, answer: Answer) -> Answer:
    """Check a neuron or a network that should be right, and give it the problem's input names."""
    if objection(problem, answer):
        raise AssertionError(BUG)
    return answer.named(problem.inputs)
