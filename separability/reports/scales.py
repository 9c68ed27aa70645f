"""Sliders that suit the size of the data, and a solution that they can reach."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import ceil

from separability.arithmetic.numbers import Number, absolute, rounded
from separability.model.neuron import Neuron
from separability.model.problems.points import Points

_TENTH = Fraction(1, 10)
_REACH = 3  # a weight at the end of its slider moves the sum this much across the data
_FINENESS = (1, 10, 100)  # a finer slider could not be set by hand; there is a box to type in
# The largest weight of a solution is tried at each of these sizes, on the same scale.
_SIZES: tuple[Number, ...] = (1, 2, Fraction(5, 2), 3)


@dataclass(frozen=True)
class Slider:
    """The step and range of a slider, which runs from -reach to reach.

    A threshold's slider with no reach takes its range from the weights.
    """

    step: Number
    reach: Number | None

    def nearest(self, value: Number) -> Number:
        """Round a value to a multiple of the step."""
        return round(Fraction(value) / self.step) * self.step


TABLE_WEIGHT = Slider(_TENTH, _REACH)
TABLE_THRESHOLD = Slider(_TENTH, 2 * _REACH)


class Scale:
    """The sliders for a set of points: one for each weight, and last one for the threshold.

    `cube` says that the points are a truth table's rows. `fineness` divides the steps for other
    points.
    """

    def __init__(self, points: Points, cube: bool, fineness: int = 1) -> None:
        self.fires = points.fires.tolist()
        self.rows = [points.point(row) for row in range(len(points))]
        ends = [(min(column), max(column)) for column in zip(*self.rows, strict=True)]
        self.centre = [Fraction(low + high, 2) for low, high in ends]
        self.spans = [1 if cube else high - low or absolute(low) or 1 for low, high in ends]
        if cube:
            self.sliders = [*[TABLE_WEIGHT] * len(ends), TABLE_THRESHOLD]
        else:
            self.sliders = [_for_span(span, fineness) for span in self.spans]
            self.sliders.append(Slider(_TENTH**2 / fineness, None))

    @classmethod
    def reaching(cls, points: Points, cube: bool, solution: Neuron | None) -> Scale:
        """Return the coarsest scale on which a solution can be set, or else the coarsest of all."""
        scales = [cls(points, cube, fineness) for fineness in _FINENESS]
        return next((s for s in scales if solution and s.snapped(solution)), scales[0])

    def snapped(self, neuron: Neuron) -> Neuron | None:
        """Round a separating neuron to the sliders' steps; None if no rounding tried separates."""
        effects = [w * span for w, span in zip(neuron.weights, self.spans, strict=True)]
        top = Fraction(max(map(absolute, effects)) or 1)
        for size, step in product(_SIZES, (Fraction(1, 2), self.sliders[-1].step)):
            weights = self._weights([size * effect / top for effect in effects])
            sums = list(map(Neuron(weights, 0).total, self.rows))
            firing = [total for total, fires in zip(sums, self.fires, strict=True) if fires]
            silent = [total for total, fires in zip(sums, self.fires, strict=True) if not fires]
            low, high = max(silent, default=min(sums) - 1), min(firing, default=max(sums) + 1)
            threshold = Slider(step, None).nearest(Fraction(low + high, 2))
            if low < threshold < high:
                return Neuron(weights, threshold)
        return None

    def across(self, direction: Sequence[Number]) -> Neuron:
        """Return a neuron whose boundary passes near the middle of the rows, and through none."""
        plain, slider = Neuron(self._weights(direction[: len(self.spans)]), 0), self.sliders[-1]
        threshold, sums = slider.nearest(plain.total(self.centre)), set(map(plain.total, self.rows))
        while threshold in sums:
            threshold += slider.step
        return Neuron(plain.weights, threshold)

    def _weights(self, effects: Sequence[Number]) -> list[Number]:
        """Return the weights, on the sliders' steps, that move the sum so much across the data."""
        triples = zip(self.sliders, effects, self.spans, strict=False)
        return [slider.nearest(Fraction(effect) / span) for slider, effect, span in triples]


def _for_span(span: Number, fineness: int) -> Slider:
    """Return the slider for the weight of an input whose values cover this `span`.

    One step moves the sum by between a hundredth and a tenth across the data.
    """
    step = Fraction(10) ** rounded(_TENTH / span, 20).adjusted()
    tens_of_steps = ceil(_REACH / (10 * step * span))
    return Slider(step / fineness, tens_of_steps * 10 * step)
