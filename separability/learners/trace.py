"""A learner's run: why it stopped, where it ended, and each correction on the way."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from separability.arithmetic.numbers import Number, absolute, approximate
from separability.learners.walk import Event, State, Walk
from separability.model.answer import WithNeuron
from separability.model.convention import Convention
from separability.model.neuron import Neuron
from separability.model.problems.problem import Problem
from separability.model.proof import Proof
from separability.support.showing import report_of

type Ending = Literal[
    "converged",
    "cycle",
    "not separable",
    "out of steps",
    "out of epochs",
    "rows left out",
    "missed",
    "diverged",
]


@dataclass(frozen=True)
class Step:
    """One correction. `total` failed against `old_threshold`; the rest are the new values."""

    epoch: int
    row: int
    total: Number
    old_threshold: Number
    correction: Number
    weights: tuple[Number, ...]
    threshold: Number

    @property
    def error(self) -> Number:
        """How far the weighted sum was from the threshold."""
        return absolute(self.total - self.old_threshold)

    @property
    def bias(self) -> Number:
        return -self.threshold


@dataclass(frozen=True)
class Presentation:
    """One row shown to the rule. `net` is its sum with the bias; the last values are the new ones.

    `output` and `target` are 1 to fire and -1 not to. An output of 0 is neither.
    """

    epoch: int
    row: int
    inputs: tuple[Number, ...]
    net: Number
    output: int
    target: int
    corrected: bool
    changes: tuple[Number, ...]  # of the weights, and last of the bias
    weights: tuple[Number, ...]
    threshold: Number

    @property
    def bias(self) -> Number:
        return -self.threshold

    @property
    def squared_error(self) -> Number:
        return (self.target - self.net) ** 2


@dataclass(frozen=True)
class Pocket:
    """The values that were wrong on the fewest rows, first reached at that `step`."""

    step: int
    errors: int
    state: State


@dataclass(frozen=True)
class Pass:
    """The corrections in one pass over the rows, and the values after it."""

    corrections: int
    weights: tuple[Number, ...]
    threshold: Number

    @property
    def bias(self) -> Number:
        return -self.threshold


@dataclass(frozen=True, repr=False)
class Trace(WithNeuron):
    """The record of a training run for one neuron.

    `steps`, `presentations` and `passes` are replayed when asked for, so a run takes no memory.
    `cycle` holds two passes that ended in the same values; pass 0 is the start. `constant` is the
    delta rule's e, or another rule's learning rate.
    """

    problem: Problem
    rule: str
    convention: Convention
    constant: Number
    ending: Ending
    corrections: int
    epochs: int
    walk: Walk
    end: State
    proof: Proof | None = None
    cycle: tuple[int, int] | None = None
    cut_short: bool = False  # in the middle of a pass
    damped: bool = False
    pocket: Pocket | None = None
    settled: Number = 0  # it was to stop once a pass moved no value by this much

    @property
    def converged(self) -> bool:
        return self.ending == "converged"

    @property
    def neuron(self) -> Neuron:
        """The last values, or those in the pocket, as a neuron on the problem's own inputs."""
        state = self.pocket.state if self.pocket else self.end
        plain = self.convention.to_plain(state.weights, state.threshold)
        return Neuron(*plain, tie=self.convention.tie).named(self.problem.inputs)

    @cached_property
    def steps(self) -> list[Step]:
        """Every correction, in order."""
        return list(self.replay())

    @cached_property
    def presentations(self) -> list[Presentation]:
        """Every row shown to the rule, corrected or not."""
        return list(self.present())

    def present(self) -> Iterator[Presentation]:
        """Replay the run, and yield each row that was shown to the rule."""
        before, epoch, numbers, points = self.walk.start, 1, self.problem.rows, self.walk.points
        for after, place, amount in self.events(every_row=True):
            if place is None:
                epoch += 1
                continue
            x, pairs = points.point(place), zip(after.values, before.values, strict=True)
            net = Neuron(before.weights, 0).total(x) - before.threshold
            outcome = self.walk.output(net), 1 if points.fires[place] else -1, amount is not None
            changes = tuple(new - old for new, old in pairs)
            values = after.weights, after.threshold
            yield Presentation(epoch, int(numbers[place]), x, net, *outcome, changes, *values)
            before = after

    @cached_property
    def passes(self) -> list[Pass]:
        """The number of corrections in each complete epoch, and the values after it."""
        passes, corrections = [], 0
        for event in self.events():
            if event.row is None:
                passes.append(Pass(corrections, event.state.weights, event.state.threshold))
            corrections = 0 if event.row is None else corrections + 1
        return passes

    @cached_property
    def squared_errors(self) -> list[float]:
        """Each epoch's sum of squared errors, for a rule that corrects by rate times error."""
        totals = [0.0]
        for event in self.events():
            if event.amount is None:
                totals.append(0.0)
            else:
                error = approximate(event.amount) / approximate(self.constant)
                totals[-1] += error * error
        return totals[:-1]

    def replay(self, wanted: range | set[int] | None = None) -> Iterator[Step]:
        """Yield the corrections one at a time: all, or those at the `wanted` 0-based indices."""
        before, epoch, place, numbers = self.walk.start, 1, 0, self.problem.rows
        for after, row, amount in self.events():
            if row is None:
                epoch += 1
                continue
            if wanted is None or place in wanted:
                total = Neuron(before.weights, 0).total(self.walk.points.point(row))
                values = before.threshold, absolute(amount or 0), after.weights, after.threshold
                yield Step(epoch, int(numbers[row]), total, *values)
            before, place = after, place + 1

    def events(self, every_row: bool = False) -> Iterator[Event]:
        """Replay the training loop's events, as far as the run went."""
        corrections, epochs, whole_passes = 0, 0, not self.cut_short
        for event in self.walk.events(every_row):
            corrections += event.amount is not None
            epochs += event.row is None
            if corrections > self.corrections or epochs > self.epochs:
                return
            yield event
            if whole_passes and event.row is None and epochs == self.epochs:
                return

    def __repr__(self) -> str:
        return f"<Trace: {self.rule}, {self.ending}, {self.corrections:,} corrections>"

    def __str__(self) -> str:
        return str(report_of(self))

    def save(self, path: str | Path, lang: str = "en") -> None:
        """Write the trace as a document, in the format of the file's extension."""
        report_of(self, lang).save(path)
