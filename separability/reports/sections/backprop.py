"""Backpropagation by hand: each formula, and then the same with the numbers put in."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from separability.learners.rules.backprop import Backprop, BackpropStep
from separability.model.nonlinear.network import Network
from separability.model.nonlinear.unit import Unit
from separability.reports import formulas as f
from separability.reports.document import Block, Math, Table, Text
from separability.reports.sections import learning
from separability.reports.sections.network import diagram, network_figures, units_table
from separability.reports.sections.own_network import checked_rows, failing_rows
from separability.reports.voice import Voice

_SHOWN_ROWS = 4  # whose steps are worked through, in a run of one epoch
_MOST_WEIGHTS = 60  # a larger network would take pages for each step
_FIGURES = 9  # significant figures of a result
_OPERAND_FIGURES = 6  # fewer inside a formula, so that it fits its line
_EQUALS = f.operator("=")


def backprop_blocks(say: Voice, run: Backprop, every_step: bool) -> Iterator[Block]:
    """Yield the report on a backpropagation run: its first steps, and the trained network."""
    net = run.start
    kept = "backprop.fixed_bias" if run.fixed_bias else None
    bipolar = run.problems and any(net[output].kind.low for output in net.outputs)
    low = "backprop.low_target" if bipolar else None
    yield say.paragraph("backprop.method", low, kept, "backprop.floats", rate=f.value(run.rate))
    yield units_table(say, net)
    yield diagram(say, net)
    rows = min(len(run.X), _SHOWN_ROWS) if run.epochs == 1 else 1
    if sum(len(unit.weights) for unit in net.units) > _MOST_WEIGHTS:
        rows = 0
    for step in islice(run.replay(), None if every_step else rows):
        yield from step_blocks(say, run, step)
    yield say.heading("backprop.after", count=run.epochs)
    if run.epochs > 1:
        yield learning.errors_table(say, "half_squared_error", run.errors)
        yield learning.progress_figure(say, run)
    yield units_table(say, run.network, rounded_to=_FIGURES)
    if run.problems:
        failing = failing_rows(run.problems, run.network)
        yield from checked_rows(say, run.problems, run.network, failing)
        if run.epochs > 1 and any(map(len, failing.values())):
            yield say.paragraph("backprop.stuck")
        for output, problem in list(run.problems.items())[:1]:
            yield from network_figures(say, problem, run.network, output, failing[output])


def step_blocks(say: Voice, run: Backprop, step: BackpropStep) -> Iterator[Block]:
    """Work through one step in three tables: forward pass, deltas and weight updates."""
    net = run.start
    header: list[Text] = ["", say("backprop.formula"), say("column.numbers"), say("column.value")]
    problem = next(iter(run.problems.values()), None)
    row = str(step.row + 1) if problem is None else problem.row_name(int(problem.rows[step.row]))
    yield say.heading("backprop.step", epoch=step.epoch, row=row)
    given = [f.name(name) + _EQUALS + f.value(step.values[name]) for name in net.inputs]
    wanted = [_quantity("d", name) + _EQUALS + f.value(d) for name, d in step.targets.items()]
    yield say.paragraph("backprop.forward", inputs=say.listing(given), targets=say.listing(wanted))
    yield _table(header, [*(line for u in net.units for line in _forward(u, step)), _error(step)])
    yield say.paragraph("backprop.deltas")
    yield _table(header, [_delta(net, unit, step) for unit in reversed(net.units)])
    yield say.paragraph("backprop.update")
    yield _table(
        header, [line for unit in reversed(net.units) for line in _updates(run, unit, step)]
    )


type Working = tuple[Math, Math, Math, float]  # a symbol, its formula, the numbers, the value


def _table(header: Sequence[Text], lines: list[Working]) -> Table:
    return Table(header, [[*line[:3], f.value(line[3], _FIGURES)] for line in lines], "lllr")


def _quantity(letter: str, *names: str) -> Math:
    """Write a quantity of some units, such as `z(h1)` or `w(h1, x2)`."""
    return f.symbol(letter) + f.vector(list(map(f.name, names)))


def _operand(value: float) -> Math:
    """Format a number for use inside a formula, in brackets if it is negative."""
    shown = f.value(value, _OPERAND_FIGURES)
    return f.mark("(") + shown + f.mark(")") if value < 0 else shown


def _sum(terms: Iterable[Math]) -> Math:
    return f.joined(terms, f.operator("+"))


def _times(*factors: Math) -> Math:
    return f.joined(factors, f.mark("·"))


def _difference(a: Math, b: Math) -> Math:
    return f.mark("(") + a + f.operator("−") + b + f.mark(")")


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
    yield _quantity("z", name), formula, _sum([*products, _operand(weights[""])]), step.sums[name]
    symbolic, numeric = _quantity("z", name), f.value(step.sums[name], _OPERAND_FIGURES)
    if unit.activation != "linear":
        symbolic = f.applied(unit.activation, symbolic)
        numeric = f.applied(unit.activation, numeric)
    yield f.name(name), symbolic, numeric, step.values[name]


def _error(step: BackpropStep) -> Working:
    """Return the line for the loss E, which is half the sum of the squared errors."""

    def half_of(differences: list[Math]) -> Math:
        return _sum(_squared(difference) + f.mark("/") + f.number(2) for difference in differences)

    formula = half_of([_difference(f.name(name), _quantity("d", name)) for name in step.targets])
    numbers = half_of(
        [_difference(_operand(step.values[n]), _operand(d)) for n, d in step.targets.items()]
    )
    return f.math("E"), formula, numbers, step.error


def _delta(net: Network, unit: Unit, step: BackpropStep) -> Working:
    """Return the line for a unit's δ, the derivative of the loss by its net input."""
    name, value = unit.name, _operand(step.values[unit.name])
    if name in step.targets:
        formula = _difference(f.name(name), _quantity("d", name))
        numbers = _difference(value, _operand(step.targets[name]))
    else:
        downstream = [other.name for other in net.units if name in other.weights]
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


def _updates(run: Backprop, unit: Unit, step: BackpropStep) -> Iterator[Working]:
    """Yield a line of gradient descent for each weight of a unit, and its bias unless fixed."""
    name, minus = unit.name, f.operator("−")
    symbolic = [f.math("r"), _quantity("δ", name)]
    numeric = [_operand(run.rate), _operand(step.deltas[name])]
    for source in unit.weights if run.fixed_bias else [*unit.weights, ""]:
        symbol = _quantity("w", name, source) if source else _quantity("b", name)
        formula = _times(*symbolic, *([f.name(source)] if source else []))
        numbers = _times(*numeric, *([_operand(step.values[source])] if source else []))
        old = _operand(step.before[name][source])
        yield symbol, symbol + minus + formula, old + minus + numbers, step.weights[name][source]
