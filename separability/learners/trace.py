"""A learner's run: why it stopped, where it ended, and each correction on the way."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal, TypeAlias

from separability.arithmetic.numbers import Number, absolute
from separability.learners.walk import Event, State, Walk
from separability.model.convention import Convention
from separability.model.neuron import Neuron
from separability.model.problem import Problem
from separability.model.proof import Proof
from separability.support.showing import Displayable, report_of

Ending: TypeAlias = Literal["converged", "cycle", "not separable", "out of steps", "rows left out"]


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
        return absolute(self.total - self.old_threshold)

    @property
    def bias(self) -> Number:
        return -self.threshold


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
class Trace(Displayable):
    """`steps` and `passes` are replayed when first asked for, so a long run takes no memory.

    `cycle` holds two passes that ended in the same values; pass 0 is the start. `constant` is the
    delta rule's e, or the perceptron's rate.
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
    damped: bool = field(default=False)

    @property
    def converged(self) -> bool:
        return self.ending == "converged"

    @property
    def neuron(self) -> Neuron:
        """The last values, as a neuron on the problem's own inputs."""
        plain = self.convention.to_plain(self.end.weights, self.end.threshold)
        return Neuron(*plain, tie=self.convention.tie).named(self.problem.inputs)

    @cached_property
    def steps(self) -> list[Step]:
        return list(self.replay())

    @cached_property
    def passes(self) -> list[Pass]:
        passes, corrections = [], 0
        for event in self._events():
            if event.row is None:
                passes.append(Pass(corrections, event.state.weights, event.state.threshold))
            corrections = 0 if event.row is None else corrections + 1
        return passes

    def replay(self, wanted: "range | set[int] | None" = None) -> Iterator[Step]:
        """The steps, or those at some 0-based places, one at a time."""
        before, epoch, place, numbers = self.walk.start, 1, 0, self.problem.rows
        for after, row, amount in self._events():
            if row is None:
                epoch += 1
                continue
            if wanted is None or place in wanted:
                total = Neuron(before.weights, 0).total(self.walk.points.point(row))
                values = before.threshold, amount, after.weights, after.threshold
                yield Step(epoch, int(numbers[row]), total, *values)
            before, place = after, place + 1

    def _events(self) -> Iterator[Event]:
        corrections = epochs = 0
        for event in self.walk:
            corrections, epochs = (
                corrections + (event.row is not None),
                epochs + (event.row is None),
            )
            if corrections > self.corrections or epochs > self.epochs:
                return
            yield event

    def __repr__(self) -> str:
        return f"<Trace: {self.rule}, {self.ending}, {self.corrections:,} corrections>"

    def __str__(self) -> str:
        return str(report_of(self))

    def save(self, path: str | Path, lang: str = "en") -> None:
        """Write the trace as a document, in the format of the file's extension."""
        report_of(self, lang).save(path)
