"""The second handout's perceptron: for a wrong row of class d = ±1, add d x to w and d to b.

The rule is Rosenblatt's (1958).
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from separability.arithmetic.numbers import Array, Number, exact
from separability.arithmetic.rows import HomogeneousRow
from separability.checker.fast import wrong_rows
from separability.learners.rule import COMMON, NEURON_OPTIONS, ByHand, NeuronRule, Settings
from separability.learners.setting_up import (
    Order,
    positive,
    set_up,
)
from separability.learners.trace import Pocket, Trace
from separability.learners.training import MAX_STEPS, TrainingSetup, until_right
from separability.model.convention import PERCEPTRON_HANDOUT, Convention
from separability.model.neuron import Neuron
from separability.model.problems.points import detached
from separability.readers.given import Labelling, ProblemLike, as_dataset, as_problem
from separability.support.errors import InputError
from separability.support.showing import Displayable

# A pocket is for problems that are not separable, and needs time to come upon good values.
_POCKET_PASSES, _POCKET_ROWS = 200, 20_000


def perceptron(
    problem: ProblemLike,
    y: Labelling | None = None,
    *,
    weights: Iterable[object] | None = None,
    bias: object = None,
    rate: object = 1,
    order: Order = None,
    seed: int = 0,
    convention: Convention = PERCEPTRON_HANDOUT,
    epochs: int | None = None,
    dead_zone: object = 0,
    fixed_bias: bool = False,
    pocket: bool = False,
    max_steps: int = MAX_STEPS,
) -> Trace:
    """Train by error correction, exactly, from zero unless starting values are given.

    Rows come in a new random order at each pass, or in the "table" order, or as listed. On a
    problem that is not separable the run stops by itself, with the solver's proof, unless `epochs`
    are set. Within a `dead_zone` of zero a sum suits neither class. With a `pocket`, the trace's
    neuron is the one that was wrong on the fewest rows (Gallant, 1990).

    >>> perceptron("xor", order="table").ending
    'cycle'
    """
    problem, step = detached(as_problem(problem, y)), positive(rate, "learning rate")
    if (zone := exact(dead_zone)) < 0:
        raise InputError(f"the dead zone is {dead_zone}; it cannot be negative")
    convention, threshold = convention.on(problem), None if bias is None else -exact(bias)
    rows = "random" if order is None else order
    settings = {"fixed_bias": fixed_bias, "dead_zone": zone}
    amount = partial(toward_target, step)
    walk = set_up(problem, convention, weights, threshold, amount, rows, seed, **settings)
    setup = TrainingSetup(problem, "perceptron", convention, step, walk, has_cycles=True)
    trace = until_right(setup, max_steps, epochs)
    if pocket and epochs is None and trace.ending == "not separable":
        passes = min(_POCKET_PASSES, _POCKET_ROWS // len(problem))
        trace = until_right(setup, max_steps, passes) if passes > trace.epochs else trace
    return replace(trace, pocket=_best_so_far(trace)) if pocket else trace


def toward_target(
    rate: Number, score: int, denominator: int, row: HomogeneousRow, fires: bool
) -> Number:
    """The `Amount` of the perceptron and of Hebb's rule: the learning rate times the target, ±1."""
    return rate if fires else -rate


def _best_so_far(trace: Trace) -> Pocket:
    """Replay a run to find the pocket: the first weights that made the fewest errors."""
    walk = trace.walk
    states = chain([walk.start], (event.state for event in trace.events() if event.row is not None))
    pockets = (
        Pocket(step, len(wrong_rows(walk.points, Neuron(s.weights, s.threshold, walk.tie))), s)
        for step, s in enumerate(states)
    )
    return min(pockets, key=lambda pocket: pocket.errors)


@dataclass(frozen=True)
class Layer(Displayable):
    """A perceptron for each class, trained to fire on that class alone."""

    traces: dict[str, Trace]

    @property
    def converged(self) -> bool:
        return all(trace.converged for trace in self.traces.values())

    def predict(self, X: Any) -> Array:
        """The class whose perceptron fires, or None where none or several do."""
        firing = np.column_stack([trace.neuron.predict(X) for trace in self.traces.values()])
        names = np.array(list(self.traces), dtype=object)[firing.argmax(axis=1)]
        names[firing.sum(axis=1) != 1] = None
        return np.asarray(names)


def perceptron_layer(problem: ProblemLike, y: Labelling | None = None, **settings: Any) -> Layer:
    """One perceptron for each of m classes. X may be a Dataset; `settings` are `perceptron`'s."""
    data = as_dataset(problem, y)
    return Layer({name: perceptron(data.against_rest(name), **settings) for name in data.classes})


def _run(problem: Any, settings: Settings) -> Trace:
    """Run the perceptron with the settings of `train`."""
    given = settings.given(*COMMON, "rate", "bias", "dead_zone", "pocket")
    return perceptron(problem, weights=settings.weights, **given)


PERCEPTRON = NeuronRule(
    _run,
    NEURON_OPTIONS | {"dead_zone", "pocket"},
    PERCEPTRON_HANDOUT,
    symbols=("d",),
    quantities=lambda step, fires: (1 if fires else -1,),
    step="r·d",
    by_hand=ByHand(unit=Fraction(1), reach=4, constant=1),
)
