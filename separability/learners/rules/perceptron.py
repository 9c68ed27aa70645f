"""The second handout's perceptron: for a wrong row of class d = ±1, add d x to w and d to b.

The rule is Rosenblatt's (1958).
"""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from separability.arithmetic.numbers import Array, Number, exact
from separability.learners.rule import NEURON_OPTIONS, ByHand, NeuronRule, Settings
from separability.learners.trace import Trace
from separability.learners.training import (
    MAX_STEPS,
    Order,
    generator,
    places,
    positive,
    starting_weights,
    train,
)
from separability.learners.walk import State, Walk
from separability.model.convention import PERCEPTRON_HANDOUT, Convention
from separability.model.points import Dataset
from separability.readers.given import as_problem


def perceptron(
    problem: Any,
    weights: Iterable[object] | None = None,
    bias: object = None,
    rate: object = 1,
    order: Order = None,
    seed: int = 0,
    *,
    convention: Convention = PERCEPTRON_HANDOUT,
    max_steps: int = MAX_STEPS,
) -> Trace:
    """Train by error correction, exactly, from zero unless starting values are given.

    Rows come in a new random order at each pass, or in the "table" order, or as listed. On a
    problem that is not separable the run stops by itself, with the solver's proof.

    >>> perceptron("xor", order="table").ending
    'cycle'
    """
    problem, step = as_problem(problem), positive(rate, "learning rate")
    points, d = problem.points, problem.dimension
    generator(seed)
    start = State.of(
        starting_weights([0] * d if weights is None else weights, d),
        0 if bias is None else -exact(bias),
    )
    convention = convention.on(points)
    rows = places(problem, "random" if order is None else order)
    walk = Walk(
        convention.feed(points).points, start, partial(_fixed, step), convention.tie, rows, seed
    )
    return train(problem, "perceptron", convention, step, walk, max_steps, has_cycles=True)


def _fixed(rate: Number, *_: object) -> Number:
    return rate


@dataclass(frozen=True)
class Layer:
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


def perceptron_layer(X: Any, y: Any = None, **settings: Any) -> Layer:
    """One perceptron for each of m classes. X may be a Dataset; `settings` are `perceptron`'s."""
    data = X if isinstance(X, Dataset) else Dataset(X, y)
    return Layer({name: perceptron(data.against_rest(name), **settings) for name in data.classes})


def _run(problem: Any, settings: Settings) -> Trace:
    given = settings.given(rate="rate", max_steps="max_steps", order="order", seed="seed")
    bias = settings.threshold and -settings.threshold
    return perceptron(problem, settings.weights, bias, convention=settings.convention, **given)


RECORD = NeuronRule(
    _run,
    NEURON_OPTIONS,
    PERCEPTRON_HANDOUT,
    symbols=("d",),
    quantities=lambda step, fires: (1 if fires else -1,),
    step="r d",
    by_hand=ByHand(unit=Fraction(1), reach=4, constant=1),
)
