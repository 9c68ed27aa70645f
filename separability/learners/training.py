"""Running a rule until it converges, or until there is a reason to stop."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Literal, TypeAlias

import numpy as np

from separability.arithmetic.numbers import Array, Number, exact
from separability.checker.fast import Certificate, wrong_rows
from separability.learners.trace import Trace
from separability.learners.walk import State, Walk
from separability.model.convention import Convention
from separability.model.problem import Problem
from separability.model.proof import Proof
from separability.solver.verdict import decide
from separability.support.budget import Budget
from separability.support.errors import InputError, quoted
from separability.support.progress import announce
from separability.support.validation import in_order, whole_number

Order: TypeAlias = Iterable[int] | Literal["table", "random"] | None

MAX_STEPS = 100_000
# A rule gets this far on its own before the solver is asked whether there is any point.
_TRIAL_PASSES, _TRIAL_STEPS = 20, 2_000
_CYCLE_PASSES = 500
_BLOWN_UP = 64  # bits


def train(
    problem: Problem,
    rule: str,
    convention: Convention,
    constant: Number,
    walk: Walk,
    max_steps: int,
    has_cycles: bool = False,
) -> Trace:
    """A rule that `has_cycles` keeps its values within bounds. Any other may blow up."""
    max_steps = whole_number(max_steps, "the most corrections to make", least=1)
    seeks_cycle = walk.order is not None and has_cycles
    seen = {_key(walk.start): 0}
    verdict: Certificate | None = None
    ending: Any = None
    cycle, state = None, walk.start
    corrections = epochs = before = 0
    for event in walk:
        if event.row is not None:
            if corrections == max_steps or (not has_cycles and _blown_up(event.state, walk.start)):
                break
            corrections, state = corrections + 1, event.state
            announce("Training", corrections, max_steps)
        else:
            epochs += 1
            if corrections == before:
                ending = "converged"
                break
            before = corrections
            watching = seeks_cycle and epochs <= _CYCLE_PASSES
            if watching and (earlier := seen.setdefault(_key(state), epochs)) < epochs:
                ending, cycle = "cycle", (earlier, epochs)
                break
        if epochs >= _TRIAL_PASSES or corrections >= _TRIAL_STEPS:
            verdict = verdict or decide(problem, Budget())
            patient = seeks_cycle and epochs < _CYCLE_PASSES and corrections < 4 * _TRIAL_STEPS
            if isinstance(verdict, Proof) and not patient:
                break
    announce("Working")
    trace = Trace(problem, rule, convention, constant, ending, corrections, epochs, walk, state)
    if ending == "converged":
        if walk.order is None or len(np.unique(walk.order)) == len(walk.points):
            return trace
        if not len(wrong_rows(problem, trace.neuron)):
            return trace
        ending = "rows left out"
    verdict = verdict or decide(problem, Budget())
    proof = verdict if isinstance(verdict, Proof) else None
    ending = ending or ("not separable" if proof else "out of steps")
    return replace(trace, ending=ending, proof=proof, cycle=cycle)


def _key(state: State) -> tuple[Number, ...]:
    return (*state.weights, state.threshold)


def _blown_up(state: State, start: State) -> bool:
    size, first = (max(map(abs, s.plane)) // s.scale for s in (state, start))
    return size.bit_length() > first.bit_length() + _BLOWN_UP


def places(problem: Problem, order: Order) -> Array | None:
    """The order as places among the problem's rows; None stands for random."""
    rows = problem.rows
    if isinstance(order, str) or order is None:
        if order not in ("table", "random"):
            raise InputError(f"the order is {quoted(order)}; use 'table', 'random' or row numbers")
        return np.arange(len(rows)) if order == "table" else None
    numbers = in_order(order, "the order")
    for row in numbers:
        if not isinstance(row, int | np.integer) or problem.label(int(row)) is None:
            raise InputError(f"the order names row {row!r}, which is absent or a don't-care")
    if not numbers:
        raise InputError("the order is empty; name at least one row")
    return np.asarray(np.searchsorted(rows, numbers))


def starting_weights(weights: Iterable[object], dimension: int) -> list[Number]:
    values = list(map(exact, in_order(weights, "the weights")))
    if len(values) != dimension:
        raise InputError(f"{len(values)} weights were given for {dimension} inputs")
    return values


def positive(value: object, what: str) -> Number:
    if (number := exact(value)) <= 0:
        raise InputError(f"the {what} is {value}; it must be above 0")
    return number


def generator(seed: int) -> np.random.Generator:
    return np.random.default_rng(whole_number(seed, "the seed"))
