"""The verdict, by the techniques that suit the problem and the engine."""

from typing import Literal

from separability.checker.fast import Certificate
from separability.checker.kernel_evidence import rests_on_rounding
from separability.model.convention import Convention
from separability.model.problems.problem import Problem
from separability.model.problems.recoded import BELOW_ROUNDING, KernelLifted
from separability.readers.given import Labelling, ProblemLike, as_problem
from separability.solver.acceptance import first_accepted
from separability.solver.origin import proposals_through_origin
from separability.solver.result import Result
from separability.solver.smt.proposals import z3_proposals
from separability.solver.techniques import techniques
from separability.support.budget import Budget, Timeout
from separability.support.errors import InputError, Undecided, quoted

type Engine = Literal["auto", "z3"]


def solve(
    problem: ProblemLike,
    y: Labelling | None = None,
    *,
    bipolar: bool = False,
    intercept: bool = True,
    engine: Engine = "auto",
    timeout: Timeout = None,
) -> Result:
    """Decide whether one neuron can compute the problem, with a certificate either way.

    The problem is linearly separable if some weights w and threshold t give ``w.x > t`` on
    every row of the positive class and ``w.x < t`` on every other row. Otherwise the convex
    hulls of the classes meet, and a proof shows where. Both are checked in exact arithmetic.

    Parameters
    ----------
    problem : ProblemLike
        The rows X, with `y` beside them; or a whole problem, such as ``"xor"`` or a `Points`.
    y : array-like or str, optional
        A label for each row of X, or the name of the data frame's column that holds them.
    bipolar : bool, default False
        Whether to feed Boolean inputs as -1 and +1 instead of 0 and 1.
    intercept : bool, default True
        Whether the neuron has a bias. Without one its threshold is 0, so its hyperplane passes
        through the origin.
    engine : {"auto", "z3"}, default "auto"
        Whether to use the techniques that suit the problem, or the SMT solver z3.
    timeout : float, optional
        The most seconds to spend. By default there is no limit.

    Returns
    -------
    Result
        The verdict `separable`, and its `certificate`: a `neuron`, with `weights`,
        `threshold` and `bias`, or else a `proof`. It also has the `problem` and the `method`
        that answered.

    Raises
    ------
    InputError
        If the problem or an option cannot be used.
    Undecided
        If the time runs out. This says nothing about the answer.

    Examples
    --------
    >>> import separability as sep
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]
    >>> result = sep.solve(X, y)
    >>> result.separable, result.predict([[1, 1], [0, 1]]).tolist()
    (True, [1, 0])
    >>> sep.solve("or")
    <separable: Neuron(weights=(1, 1), threshold=1/2)>
    >>> sep.solve("xor").proof
    Proof(multipliers={0: 1, 1: 1, 2: 1, 3: 1})
    >>> sep.solve("or", bipolar=True, intercept=False)
    <not separable through the origin: Proof(multipliers={1: 1, 2: 1}, intercept=False)>
    """
    with Budget.of(timeout) as budget:
        problem = as_problem(problem, y)
        if bipolar:
            problem = Convention(bipolar=True).on(problem).feed(problem)
        certificate = decide(problem, budget, engine, intercept)
        return Result(problem, certificate, budget.technique, intercept)


def decide(
    problem: Problem, budget: Budget, engine: Engine = "auto", intercept: bool = True
) -> Certificate:
    """The checked certificate for a problem: a neuron if it is separable, or else a proof."""
    if engine not in ("auto", "z3"):
        raise InputError(f"there is no engine {quoted(engine)}; use 'auto' or 'z3'")
    propose = z3_proposals if engine == "z3" else techniques
    proposals = (
        propose(problem, budget)
        if intercept
        else proposals_through_origin(problem, budget, propose)
    )
    answer = first_accepted(problem, proposals, budget, intercept)
    if isinstance(problem, KernelLifted) and rests_on_rounding(problem, answer):
        raise Undecided(BELOW_ROUNDING)
    return answer
