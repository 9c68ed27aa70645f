"""What a figure is about. Whatever the caller has not given is worked out when it is wanted."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

from matplotlib.figure import Figure

from separability.analysis.smallest_network import smallest_network
from separability.learners.rules.mlp import MLP, train_mlp
from separability.learners.rules.perceptron import perceptron
from separability.learners.trace import Trace
from separability.locales import Language
from separability.model.convention import Convention
from separability.model.network import Network
from separability.model.problem import Problem
from separability.solver.result import Result
from separability.solver.verdict import solve
from separability.support.errors import InputError

_CONFIDENT = 0.95  # so that a trained network's regions are sharp
_SEARCH_SECONDS = 5


@dataclass(frozen=True)
class Scene:
    subject: Any  # a problem, a result, a trace or a trained network
    say: Language
    asked: Convention
    ax: Any

    @property
    def run(self) -> Trace | MLP | None:
        return self.subject if isinstance(self.subject, Trace | MLP) else None

    @cached_property
    def plain(self) -> Result:
        """The verdict on the inputs as they were given."""
        if isinstance(self.subject, Result):
            return self.subject
        if self.run and self.run.problem is None:
            raise InputError(
                "this network was not trained on one problem; draw 'errors' or 'network'"
            )
        return solve(self.run.problem if self.run else self.subject)

    @property
    def convention(self) -> Convention:
        if self.run:
            return self.run.convention if isinstance(self.run, Trace) else Convention()
        return self.asked.on(self.plain.problem)

    @cached_property
    def result(self) -> Result:
        """The verdict on the inputs as they are fed, which are what the axes show."""
        return self.plain.fed(self.convention)

    @property
    def problem(self) -> Problem:
        return self.result.problem

    def trace(self) -> Trace:
        return self.run if isinstance(self.run, Trace) else perceptron(self.problem)

    def mlp(self, hidden: int | None = None) -> MLP:
        if isinstance(self.run, MLP):
            return self.run
        return train_mlp(self.problem, hidden, confidence=_CONFIDENT)

    def network(self) -> Network:
        """On the inputs as they were given."""
        return smallest_network(self.plain.problem, _SEARCH_SECONDS).network


Drawing: TypeAlias = Callable[[Scene], Figure]
