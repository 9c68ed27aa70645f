"""The solver's verdict beside what the learners find on their own."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from separability.arithmetic.signs import float_scores, scaled
from separability.checker.fast import objection
from separability.learners.rules.delta import delta_rule
from separability.learners.rules.mlp import MAX_STEPS, MLP, train_mlp
from separability.learners.rules.perceptron import perceptron
from separability.learners.setting_up import Order
from separability.learners.trace import Trace
from separability.model.convention import Convention
from separability.model.neuron import Neuron
from separability.model.problems.points import Points, detached
from separability.readers.given import Labelling, ProblemLike, as_problem
from separability.solver.result import Result
from separability.solver.verdict import solve
from separability.support.showing import Displayable

type Outcome = Literal["confirms", "inconclusive", "disagrees"]

_JUST_RIGHT = 0.6  # the MLP's confidence; only whether every row is right matters here


@dataclass(frozen=True, repr=False)
class CrossCheck(Displayable):
    """A verdict, the learners' runs, and whether each of them confirms it.

    `outcomes` has "delta" and "perceptron", and "numeric" if separable or else "mlp".
    """

    result: Result
    outcomes: dict[str, Outcome]
    delta: Trace
    perceptron: Trace
    mlp: MLP | None

    @property
    def agrees(self) -> bool:
        """Whether nothing contradicts the verdict. Running out of steps contradicts nothing."""
        return "disagrees" not in self.outcomes.values()

    def __repr__(self) -> str:
        return f"<CrossCheck: {'agrees' if self.agrees else 'DISAGREES'}, {self.outcomes}>"


def cross_check(
    problem: ProblemLike,
    y: Labelling | None = None,
    *,
    result: Result | None = None,
    seed: int = 0,
    convention: Convention | None = None,
    max_steps: int = 20_000,
) -> CrossCheck:
    """Test a verdict, by default the solver's, against floats and the three learners.

    >>> cross_check("xor").outcomes
    {'delta': 'confirms', 'perceptron': 'confirms', 'mlp': 'confirms'}
    """
    problem = detached(as_problem(problem, y))
    result = solve(problem) if result is None else result
    settings: dict[str, Any] = {"seed": seed, "max_steps": max_steps}
    settings |= {"convention": convention} if convention else {}
    # Sorted data is slow to learn in its own order; a small table shows its cycle that way.
    order: Order = "table" if len(problem) <= 64 else "random"
    traces = [rule(problem, order=order, **settings) for rule in (delta_rule, perceptron)]
    outcomes: dict[str, Outcome] = {trace.rule: _judge(trace, result.separable) for trace in traces}
    mlp = None
    if neuron := result.neuron:
        outcomes = {"numeric": _in_floats(problem.points, neuron)} | outcomes
    else:
        fed = convention.on(problem).feed(problem) if convention else problem
        mlp = train_mlp(fed, seed=seed, confidence=_JUST_RIGHT, max_steps=min(max_steps, MAX_STEPS))
        outcomes["mlp"] = "confirms" if mlp.converged else "inconclusive"
    return CrossCheck(result, outcomes, traces[0], traces[1], mlp)


def _judge(trace: Trace, separable: bool) -> Outcome:
    """Whether a training run confirms the verdict, contradicts it, or settles nothing."""
    if trace.converged:
        return (
            "confirms" if separable and not objection(trace.problem, trace.neuron) else "disagrees"
        )
    if not separable:
        return "confirms"
    # By the convergence theorem, a perceptron that cycles has no solution to find.
    return "disagrees" if trace.cycle or trace.proof else "inconclusive"


def _in_floats(points: Points, neuron: Neuron) -> Outcome:
    """Check the neuron in floats. A score within its rounding error of 0 is inconclusive."""
    plane, certain = scaled(neuron.plane), True
    for span in points.matrix.spans():
        scores, sure = float_scores(points.matrix.values[span], plane)
        if np.any(sure & ((scores > 0) != points.fires[span])):
            return "disagrees"
        certain &= bool(sure.all())
    return "confirms" if certain else "inconclusive"
