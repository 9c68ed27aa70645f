"""Backpropagation by hand: each formula, and then the same with the numbers put in."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from separability.learners.gradients import BIAS, BackpropStep
from separability.learners.losses import CROSS_ENTROPY, Loss
from separability.learners.rules.backprop import Backprop
from separability.model.nonlinear.unit import Unit
from separability.reports import formulas as f
from separability.reports.document import Block, Math, Table, Text
from separability.reports.voice import Voice

FIGURES = 9  # significant figures of a result
OPERAND_FIGURES = 6  # fewer inside a formula, so that it fits its line
_GRADIENT_FIGURES = 4  # as an examination asks for them
_SATURATED = 7  # past this |z|, a rounded sigmoid has too few digits left for its logarithm
_EQUALS, _MINUS, _ONE = f.operator("="), f.operator("−"), f.number(1)


def step_blocks(say: Voice, run: Backprop, step: BackpropStep) -> Iterator[Block]:
    """Work through one step in four tables: forward pass, deltas, gradients and updates."""
    net = run.start
    header: list[Text] = ["", say("backprop.formula"), say("column.numbers"), say("column.value")]
    yield say.heading("backprop.step", epoch=step.epoch, row=run.row_name(step.row))
    given = [f.name(name) + _EQUALS + f.value(step.values[name]) for name in net.inputs]
    wanted = [_quantity("d", name) + _EQUALS + f.value(d) for name, d in step.targets.items()]
    yield say.paragraph("backprop.forward", inputs=say.listing(given), targets=say.listing(wanted))
    forward = [line for unit in net.units for line in _forward(unit, step)]
    yield _table(header, [*forward, *_loss(run.loss, step)])
    yield say.paragraph(
        "backprop.deltas",
        "backprop.slope_cancels" if run.loss is CROSS_ENTROPY else None,
        "backprop.relu_slope" if any(unit.activation == "relu" for unit in net.units) else None,
    )
    yield _table(header, [_delta(run, unit, step) for unit in reversed(net.units)])
    trained = [
        (unit.name, source)
        for unit in reversed(net.units)
        for source in step.before[unit.name]
        if source != BIAS or not run.fixed_bias
    ]
    yield say.paragraph("backprop.gradients")
    yield _table(header, [_gradient(step, *weight) for weight in trained], _GRADIENT_FIGURES)
    yield say.paragraph("backprop.update")
    yield _table(header, [_update(run.rate, step, *weight) for weight in trained])


type Working = tuple[Math, Math, Math, float]  # a symbol, its formula, the numbers, the value


def _table(header: Sequence[Text], lines: list[Working], figures: int = FIGURES) -> Table:
    return Table(header, [[*line[:3], f.value(line[3], figures)] for line in lines], "lllr")


def _quantity(letter: str, *names: str) -> Math:
    """Write a quantity of some units, such as `z(h1)` or `w(h1, x2)`."""
    return f.symbol(letter) + f.vector(list(map(f.name, names)))


def _operand(value: float) -> Math:
    """Format a number for use inside a formula, in brackets if it is negative."""
    shown = f.value(value, OPERAND_FIGURES)
    return f.mark("(") + shown + f.mark(")") if value < 0 else shown


def _sum(terms: Iterable[Math]) -> Math:
    return f.joined(terms, f.operator("+"))


def _times(*factors: Math) -> Math:
    return f.joined(factors, f.mark("·"))


def _difference(a: Math, b: Math) -> Math:
    return f.mark("(") + a + _MINUS + b + f.mark(")")


def _squared(bracket: Math) -> Math:
    """Put the exponent 2 on a formula's closing bracket."""
    return Math((*bracket.tokens[:-1], replace(bracket.tokens[-1], above="2")))


def _forward(unit: Unit, step: BackpropStep) -> Iterator[Working]:
    """Yield a unit's two lines of the forward pass: its net input z, and its activation."""
    name, weights = unit.name, step.before[unit.name]
    formula = _sum(
        [*(_times(_quantity("w", name, s), f.name(s)) for s in unit.weights), _quantity("b", name)]
    )
    products = (_times(_operand(weights[s]), _operand(step.values[s])) for s in unit.weights)
    yield _quantity("z", name), formula, _sum([*products, _operand(weights[BIAS])]), step.sums[name]
    symbolic, numeric = _quantity("z", name), f.value(step.sums[name], OPERAND_FIGURES)
    if unit.activation != "linear":
        symbolic = f.applied(unit.activation, symbolic)
        numeric = f.applied(unit.activation, numeric)
    yield f.name(name), symbolic, numeric, step.values[name]


def _loss(loss: Loss, step: BackpropStep) -> Iterator[Working]:
    """Yield the line for the loss E, or with several outputs a line for each and for their sum."""
    parts: list[Working] = []
    for name, d in step.targets.items():
        z, a = step.sums[name], step.values[name]
        symbol, value = f.name(name), a
        if loss is not CROSS_ENTROPY:
            write = _half_square
        elif abs(z) < _SATURATED:
            write = _cross_entropy
        else:
            write, symbol, value = _cross_entropy_of_sum, _quantity("z", name), z
        formula, numbers = write(symbol, _quantity("d", name)), write(_operand(value), _operand(d))
        parts.append((_quantity("E", name), formula, numbers, loss.value(z, a, d)))
    if len(parts) == 1:
        yield f.math("E"), *parts[0][1:]
        return
    yield from parts
    formula, numbers = _sum(part[0] for part in parts), _sum(_operand(part[3]) for part in parts)
    yield f.math("E"), formula, numbers, step.error


def _half_square(a: Math, d: Math, /) -> Math:
    return _squared(_difference(a, d)) + f.mark("/") + f.number(2)


def _cross_entropy(a: Math, d: Math, /) -> Math:
    if_one = _times(d, f.applied("ln", a))
    if_zero = _times(_difference(_ONE, d), f.applied("ln", _ONE + _MINUS + a))
    return f.mark("−") + if_one + _MINUS + if_zero


def _cross_entropy_of_sum(z: Math, d: Math, /) -> Math:
    """Write the cross-entropy in terms of the output's net input, so that no ln(0) appears."""
    return f.applied("ln", _sum([_ONE, f.applied("exp", z)])) + _MINUS + _times(d, z)


def _delta(run: Backprop, unit: Unit, step: BackpropStep) -> Working:
    """Return the line for a unit's δ, the derivative of the loss by its net input."""
    name, value = unit.name, _operand(step.values[unit.name])
    if name in step.targets and run.loss is CROSS_ENTROPY:
        formula = f.name(name) + _MINUS + _quantity("d", name)
        numbers = value + _MINUS + _operand(step.targets[name])
        return _quantity("δ", name), formula, numbers, step.deltas[name]
    if name in step.targets:
        formula = _difference(f.name(name), _quantity("d", name))
        numbers = _difference(value, _operand(step.targets[name]))
    else:
        downstream = [other.name for other in run.start.units if name in other.weights]
        formula = _sum(_times(_quantity("w", r, name), _quantity("δ", r)) for r in downstream)
        numbers = _sum(
            _times(_operand(step.before[r][name]), _operand(step.deltas[r])) for r in downstream
        )
        if len(downstream) > 1:
            formula, numbers = f.vector([formula]), f.vector([numbers])
    if unit.activation != "linear":
        formula = _times(formula, _derivative(unit, f.name(name)))
        numbers = _times(numbers, _derivative(unit, value))
    return _quantity("δ", name), formula, numbers, step.deltas[name]


def _derivative(unit: Unit, value: Math) -> Math:
    """Write the derivative of a unit's activation function in terms of its output `value`."""
    return f.joined(map(f.math, unit.kind.slope_text.split("a")), value)


def _weight(unit: str, source: str) -> Math:
    return _quantity("b", unit) if source == BIAS else _quantity("w", unit, source)


def _partial(unit: str, source: str) -> Math:
    """Write the loss's partial derivative by a weight, as in `∂E/∂w(h1, x2)`."""
    return f.math("∂E/∂") + _weight(unit, source)


def _gradient(step: BackpropStep, unit: str, source: str) -> Working:
    """Return the line for the loss's derivative by one weight or bias."""
    formula, numbers = _quantity("δ", unit), f.value(step.deltas[unit], OPERAND_FIGURES)
    if source != BIAS:
        formula = _times(formula, f.name(source))
        numbers = _times(_operand(step.deltas[unit]), _operand(step.values[source]))
    return _partial(unit, source), formula, numbers, step.gradients[unit][source]


def _update(rate: float, step: BackpropStep, unit: str, source: str) -> Working:
    """Return the line of gradient descent for one weight or bias."""
    symbol, old, gradient = _weight(unit, source), step.before[unit], step.gradients[unit]
    formula = symbol + _MINUS + _times(f.math("r"), _partial(unit, source))
    numbers = _operand(old[source]) + _MINUS + _times(_operand(rate), _operand(gradient[source]))
    return symbol, formula, numbers, step.weights[unit][source]
