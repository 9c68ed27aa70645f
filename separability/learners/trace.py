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
    """The record of one neuron's training run, as `perceptron` and the other rules return it.

    Print it for a table of the corrections. Its lists are replayed when first asked for.

    Parameters
    ----------
    problem : Problem
        The problem that was trained on.
    rule : str
        The name of the learning rule.
    convention : Convention
        How the neuron is written.
    constant : number
        The delta rule's e, or another rule's learning rate.
    ending : str
        Why the run stopped: "converged", "cycle", "not separable", "out of steps", "out of epochs",
        "rows left out", "missed" or "diverged".
    corrections, epochs : int
        The numbers of corrections and of complete epochs.
    walk : Walk
        The training loop, from which the run is replayed.
    end : State
        The last weights and threshold, on the convention's inputs.
    proof : Proof or None
        The solver's proof, if the problem is not separable.
    cycle : tuple of int or None
        Two epochs that ended in the same values. Epoch 0 is the start.
    cut_short : bool
        Whether the run stopped in the middle of an epoch.
    damped : bool
        Whether the damped delta rule was used.
    pocket : Pocket or None
        The values that made the fewest errors, if they were asked for.
    settled : number
        The run was to stop once an epoch moved no value by this much.

    Attributes
    ----------
    converged : bool
        Whether the run ended with every row right.
    neuron : Neuron
        The last values, or those in the pocket, on the problem's own inputs. The trace also has its
        `weights`, `threshold` and `bias`.
    steps : list of Step
        Every correction.
    presentations : list of Presentation
        Every row shown to the rule, corrected or not.
    passes : list of Pass
        The number of corrections in each epoch, and the values after it.
    squared_errors : list of float
        Each epoch's sum of squared errors, for `adaline`.

    Examples
    --------
    >>> import separability as sep
    >>> trace = sep.delta_rule("1100", weights=[0.2, -0.5], threshold=0.1)
    >>> trace.ending, trace.corrections
    ('converged', 6)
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
        """Replay the run row by row.

        Yields
        ------
        Presentation
            Each row that was shown to the rule, corrected or not.
        """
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
        """Replay the run correction by correction.

        Parameters
        ----------
        wanted : range or set of int, optional
            The 0-based indices of the corrections to yield. By default all are yielded.

        Yields
        ------
        Step
            A correction, with its `epoch` and `row`, and the new `weights` and `threshold`.
        """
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
        """Replay the training loop's events, as far as the run went.

        Parameters
        ----------
        every_row : bool, default False
            Whether to include the rows that needed no correction.

        Yields
        ------
        Event
            The `state` after a `row`, and the `amount` of its correction. At the end of an epoch
            the row is None.
        """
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
        """Write the trace as a document.

        Parameters
        ----------
        path : str or Path
            The file to write, ending in .txt, .md, .tex, .html or .pdf.
        lang : {"en", "es"}, default "en"
            The language of the text.
        """
        report_of(self, lang).save(path)
