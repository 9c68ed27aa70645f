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
from separability.support.errors import InputError
from separability.support.showing import Displayable

type Outcome = Literal["confirms", "inconclusive", "disagrees"]

_JUST_RIGHT = 0.6  # the MLP's confidence; only whether every row is right matters here


@dataclass(frozen=True, repr=False)
class CrossCheck(Displayable):
    """A verdict, the learners' runs, and whether each of them confirms it.

    Parameters
    ----------
    result : Result
        The verdict that was tested.
    outcomes : dict of str to str
        The outcome, "confirms", "inconclusive" or "disagrees", of "delta" and "perceptron", and of
        "numeric" if the problem is separable or else "mlp".
    delta, perceptron : Trace
        The runs of the two rules.
    mlp : MLP or None
        The multilayer perceptron, if the problem is not separable.

    Attributes
    ----------
    agrees : bool
        Whether nothing contradicts the verdict. Running out of steps contradicts nothing.

    Examples
    --------
    >>> import separability as sep
    >>> sep.cross_check("and").agrees
    True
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
    """Test a verdict against floating-point arithmetic and the learning rules.

    The delta rule and the perceptron should converge only on a separable problem. The verdict's
    neuron is then checked in floats; if there is none, a multilayer perceptron is trained.

    Parameters
    ----------
    problem : ProblemLike
        The rows X, with `y` beside them; or a whole problem, such as ``"xor"`` or a `Points`.
    y : array-like or str, optional
        A label for each row of X, or the name of the data frame's column that holds them.
    result : Result, optional
        The verdict to test. By default it is that of `solve`.
    seed : int, default 0
        The seed of the random choices.
    convention : Convention, optional
        How the neuron is written. By default each rule uses its own convention.
    max_steps : int, default 20_000
        The most steps for each learner.

    Returns
    -------
    CrossCheck
        Its `outcomes` say what each check found, and `agrees` whether none contradicts the
        `result`. The runs are `delta`, `perceptron` and `mlp`.

    Raises
    ------
    InputError
        If the problem cannot be read, or a setting is not valid.

    Examples
    --------
    >>> import separability as sep
    >>> X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> sep.cross_check(X, [0, 1, 1, 0]).outcomes
    {'delta': 'confirms', 'perceptron': 'confirms', 'mlp': 'confirms'}
    """
    problem = detached(as_problem(problem, y))
    result = solve(problem) if result is None else result
    if not result.intercept:
        raise InputError("the learners have a bias, so they cannot check a verdict with none")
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
