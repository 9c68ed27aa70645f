"""What a figure is about. Whatever the caller has not given is worked out when it is wanted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from separability.analysis.smallest_network import smallest_network
from separability.learners.rules.backprop import Backprop
from separability.learners.rules.mlp import MLP, train_mlp
from separability.learners.rules.perceptron import perceptron
from separability.learners.trace import Trace
from separability.locales import Language
from separability.model.convention import Convention
from separability.model.neuron import Neuron
from separability.model.nonlinear.matching import matched
from separability.model.nonlinear.network import Network
from separability.model.problems.problem import Problem
from separability.solver.result import Result
from separability.solver.verdict import solve
from separability.support.errors import InputError

_CONFIDENT = 0.95  # so that a trained network's regions are sharp
_FEW_ROWS = 16  # that are not truth tables, and still get their smallest network
_HIDDEN = 3  # units by default: the most whose outputs can be drawn, and the fewest that enclose


@dataclass(frozen=True)
class Scene:
    """The arguments of `plot`, from which a figure gets its verdict, run or network on demand."""

    subject: Any  # a problem, a result, a run of any rule, or a network
    say: Language
    asked: Convention
    ax: Any
    own: Network | None = None  # the caller's, on the inputs as they are fed
    hidden: int | Sequence[int] | None = None  # the layers of a network to train
    seed: int = 0

    @property
    def run(self) -> Trace | MLP | Backprop | None:
        return self.subject if isinstance(self.subject, Trace | MLP | Backprop) else None

    @cached_property
    def plain(self) -> Result:
        """The verdict on the inputs as they were given."""
        if isinstance(self.subject, Result):
            return self.subject
        if (problem := self.run.problem if self.run else self.subject) is None:
            raise InputError("this figure needs a problem, or a network that was trained on one")
        return solve(problem)

    @property
    def convention(self) -> Convention:
        """The convention to draw in: a run's own, or else the one that was asked for."""
        if self.run:
            return self.run.convention if isinstance(self.run, Trace) else Convention()
        return self.asked if self.subject is None else self.asked.on(self.plain.problem)

    @cached_property
    def result(self) -> Result:
        """The verdict on the inputs as they are fed, which are what the axes show."""
        return self.plain.fed(self.convention)

    @property
    def problem(self) -> Problem:
        return self.result.problem

    def trace(self, rule: Callable[..., Trace] = perceptron) -> Trace:
        """The caller's run, or else a new one, which starts from the caller's neuron if any."""
        if isinstance(self.run, Trace):
            return self.run
        if self.own is None:
            return rule(self.problem)
        if len(self.own.units) > 1:
            raise InputError("this figure is of one neuron; give its weights, and no network")
        start = self.own.on(self.problem.inputs).output
        return rule(self.problem, weights=start.weights, bias=start.bias)

    def _given_network(self) -> Network | None:
        """The network that the run ended with or that the caller gave, if there is one."""
        if isinstance(self.run, Trace):
            end = self.run.end
            return Network(
                (),
                Neuron(end.weights, end.threshold, self.convention.tie).named(self.problem.inputs),
            )
        if self.own is None or self.subject is None:
            return self.run.network if self.run else self.own
        return self.own.on(self.problem.inputs)

    @cached_property
    def network(self) -> Network:
        """The one network that every kind of figure shows.

        It is the caller's, or one trained with the hidden layers that were asked for. Failing
        those, it is the smallest threshold network if that is in reach, and else a trained one.
        """
        if given := self._given_network():
            return given
        problem = self.plain.problem
        if self.hidden is None and (self.plain or problem.is_boolean or len(problem) <= _FEW_ROWS):
            return smallest_network(problem).network.fed(self.convention)
        return self.trained().network

    def trained(self) -> MLP:
        """A multilayer perceptron, newly trained on the problem."""
        hidden = _HIDDEN if self.hidden is None else self.hidden
        return train_mlp(self.problem, hidden=hidden, seed=self.seed, confidence=_CONFIDENT)

    @property
    def has_problem(self) -> bool:
        return (self.run.problem if self.run else self.subject) is not None

    def output_of(self, network: Network) -> str:
        """The name of the network's output that answers this problem."""
        return next(iter(matched({self.problem.name: self.problem}, network)))
