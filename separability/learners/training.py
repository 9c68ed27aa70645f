"""Running a rule until it converges, or until there is a reason to stop."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from separability.arithmetic.numbers import Number, absolute
from separability.checker.fast import wrong_rows
from separability.learners.trace import Ending, Trace
from separability.learners.walk import Event, State, Walk
from separability.model.convention import Convention
from separability.model.problems.problem import Problem
from separability.model.proof import Proof
from separability.solver.verdict import decide
from separability.support.budget import Budget
from separability.support.progress import announce
from separability.support.validation import whole_number

MAX_STEPS = 100_000
UNLIMITED = 2**62  # for a rule whose passes are counted instead
# A rule gets this far on its own before the solver is asked whether there is any point.
_TRIAL_PASSES, _TRIAL_STEPS = 20, 2_000
_CYCLE_PASSES, _CYCLE_STEPS = 500, 8_000  # for which a cycle is awaited
_DIVERGED_BITS = 64  # bits of growth in the weights, past which a run has diverged


@dataclass(frozen=True)
class TrainingSetup:
    """A rule, set up on a problem. One that `has_cycles` keeps its values within bounds."""

    problem: Problem
    rule: str
    convention: Convention
    constant: Number
    walk: Walk
    has_cycles: bool = False

    @cached_property
    def proof(self) -> Proof | None:
        """The solver's proof that the problem is not separable, or None if it is separable."""
        verdict = decide(self.problem, Budget())
        return verdict if isinstance(verdict, Proof) else None


def until_right(setup: TrainingSetup, max_steps: int, epochs: int | None) -> Trace:
    """Train until an epoch changes nothing. Unless `epochs` are set, a hopeless run stops early."""
    run, seen = _Run(setup, max_steps, epochs), {setup.walk.start.values: 0}
    watches = setup.has_cycles and setup.walk.order is not None and epochs is None
    before = 0
    for event in run.events():
        if event.row is None:
            if run.corrections == before:
                return run.trace("converged" if _covers_all(setup, run) else "rows left out")
            before = run.corrections
            watching = watches and run.epochs <= _CYCLE_PASSES
            if watching and (earlier := seen.setdefault(run.state.values, run.epochs)) < run.epochs:
                return replace(run.trace("cycle"), cycle=(earlier, run.epochs))
        tried = run.epochs >= _TRIAL_PASSES or run.corrections >= _TRIAL_STEPS
        patient = watches and run.epochs < _CYCLE_PASSES and run.corrections < _CYCLE_STEPS
        if tried and epochs is None and not patient and setup.proof:
            break
    if run.epochs == epochs:
        return run.trace("out of epochs")
    return run.trace("not separable" if setup.proof else "out of steps")


def for_epochs(setup: TrainingSetup, max_steps: int, epochs: int, settled: Number = 0) -> Trace:
    """Train for so many epochs, or until one moves no value by `settled`.

    It is for a rule that updates at every row.
    """
    run, before = _Run(setup, max_steps, epochs), setup.walk.start
    for event in run.events():
        if event.row is None and settled:
            moves = (new - old for new, old in zip(run.state.values, before.values, strict=True))
            if max(map(absolute, moves)) < settled:
                break
            before = run.state
    if run.diverged or run.cut_short:
        return run.trace("diverged" if run.diverged else "out of steps")
    right = not len(wrong_rows(setup.problem, (trace := run.trace("converged")).neuron))
    return trace if right else run.trace("not separable" if setup.proof else "missed")


class _Run:
    """A run in progress, which counts its corrections and epochs."""

    def __init__(self, setup: TrainingSetup, max_steps: int, epochs: int | None) -> None:
        self.setup, self.state = setup, setup.walk.start
        self.max_steps = whole_number(max_steps, "the most corrections to make", least=1)
        self.max_epochs = None if epochs is None else whole_number(epochs, "epochs", least=1)
        self.corrections = self.epochs = 0
        self.cut_short = self.diverged = False

    def events(self) -> Iterator[Event]:
        """Yield the training loop's events, until a limit is reached or the weights diverge."""
        start, bounded = self.state, self.setup.has_cycles
        for event in self.setup.walk.events():
            self.cut_short = event.row is not None
            if event.row is None:
                self.epochs += 1
            else:
                self.diverged = not bounded and _has_diverged(event.state, start)
                if self.diverged or self.corrections == self.max_steps:
                    return
                self.corrections, self.state = self.corrections + 1, event.state
                announce("Training", self.corrections, self.max_steps)
            yield event
            if self.epochs == self.max_epochs:
                return

    def trace(self, ending: Ending) -> Trace:
        """The record of the run so far, with this ending."""
        announce("Working")
        setup, proof = self.setup, None if ending == "converged" else self.setup.proof
        return Trace(
            setup.problem,
            setup.rule,
            setup.convention,
            setup.constant,
            ending,
            self.corrections,
            self.epochs,
            setup.walk,
            self.state,
            proof,
            cut_short=self.cut_short,
        )


def _covers_all(setup: TrainingSetup, run: _Run) -> bool:
    """Whether the neuron is also right on any rows that the order of presentation leaves out."""
    order = setup.walk.order
    if order is None or len(np.unique(order)) == len(setup.walk.points):
        return True
    return not len(wrong_rows(setup.problem, run.trace("converged").neuron))


def _has_diverged(state: State, start: State) -> bool:
    """Whether the weights have grown so far past their start that the run has diverged."""
    size, first = (max(map(abs, s.plane)) // s.scale for s in (state, start))
    return size.bit_length() > first.bit_length() + _DIVERGED_BITS
