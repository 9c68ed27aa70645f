"""The report on a learning rule's run on one neuron, line by line."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from separability.arithmetic.numbers import Array, Number
from separability.checker.fast import wrong_rows
from separability.figures import runs
from separability.learners.rules import neuron_rule
from separability.learners.setting_up import bias_column
from separability.learners.trace import Step, Trace
from separability.learners.walk import State
from separability.model.neuron import Neuron
from separability.reports import formulas as f
from separability.reports.document import Block, Figure, Inline, Math, Paragraph, Table, Text
from separability.reports.sections import learning, statement
from separability.reports.sections.solution import values_tables
from separability.reports.voice import Voice
from separability.solver.verdict import solve

SHOWN_STEPS = 100  # unless every step is asked for
SHOWN_STEPS_IF_INFEASIBLE = 25  # of a run that can never end
_WEIGHT_COLUMNS = 5  # weights that fit beside each step
_PRESENTED_COLUMNS = 3  # inputs for which each one's value and change fit as well
_SHOWN_ORDERS = 4  # epochs whose shuffled order is printed


def trace_blocks(say: Voice, trace: Trace, most: int | None, every_row: bool) -> Iterator[Block]:
    """Yield the report on a run: the rule, at `most` so many steps, the outcome and figures.

    With `every_row`, rows that needed no correction are listed too.
    """
    problem, walk = trace.problem, trace.walk
    yield from statement.caveats(say, problem)
    yield say.paragraph(say.rule(problem))
    rule = learning.rule_sentence(
        say, trace.rule, f.number(trace.constant), trace.damped, walk.fixed_bias
    )
    zone = say("rule.dead_zone", width=f.number(walk.dead_zone)) if walk.dead_zone else None
    stop = say("rule.settles", amount=f.number(trace.settled)) if trace.settled else None
    kept = say("rule.decimals", count=walk.decimals) if walk.decimals else None
    yield say.paragraph(
        rule, zone, kept, stop, _about_bias(say, trace), statement.input_legend(say, problem)
    )
    in_full = (every_row or walk.always) and problem.dimension <= _WEIGHT_COLUMNS
    yield _about_order(say, trace, in_full)
    if in_full:
        yield from _presentations(say, trace, most)
    else:
        yield from steps_blocks(say, trace, most)
    yield from _outcome(say, trace)
    if problem.dimension == 2:
        yield _lines_figure(say, trace)
    if trace.corrections and runs.has_weight_space(trace):
        bowl = neuron_rule(trace.rule).has_squared_error
        draw = runs.error_bowl if bowl else runs.weight_space
        yield say.figure("bowl" if bowl else "weight_space", lambda words: draw(trace, words))
    if trace.epochs > 1:
        yield learning.progress_figure(say, trace)


def _lines_figure(say: Voice, trace: Trace) -> Figure:
    """Return the figure of a run's boundaries, whose caption mentions only those in view."""
    lines = runs.EndLines.of(trace)
    first, last = (len(lines.ends(state)) > 0 for state in (lines.first, lines.last))
    key = "training" + "_first" * (first and not lines.step) + "_last" * last
    later = "run.dashed_later" if first and lines.step else None
    figure = say.figure(key, lambda words: runs.first_and_last(trace, words))
    return replace(figure, caption=say.paragraph(f"caption.{key}", later, step=lines.step).text)


def _has_no_bias(trace: Trace) -> bool:
    """Whether the bias is fixed at 0, so that tables leave it out."""
    return trace.walk.fixed_bias and not trace.walk.start.threshold


def _about_bias(say: Voice, trace: Trace) -> list[Inline] | None:
    """Say that a run has no bias, or which input stands in for it; None if it has one."""
    if not _has_no_bias(trace):
        return None
    if (column := bias_column(trace.walk.points)) is None:
        return say("rule.no_bias", offset=say.offset)
    return say("rule.bias_column", name=f.name(trace.problem.inputs[column]))


def _about_order(say: Voice, trace: Trace, in_full: bool) -> Paragraph:
    """Say in what order the rows were presented: a fixed one, or shuffled for each epoch."""
    problem, walk = trace.problem, trace.walk

    def names(places: Array) -> list[Inline]:
        shown = [problem.row_name(int(row)) for row in problem.rows[places[:16]]]
        return [", ".join(shown) + ", ..." * (len(places) > 16)]

    if walk.order is not None:
        return say.paragraph("trace.order", rows=names(walk.order))
    orders = enumerate(islice(walk.orders(), min(_SHOWN_ORDERS, trace.epochs + trace.cut_short)), 1)
    passes = [say("trace.order_of_pass", number=k, rows=names(order)) for k, order in orders]
    more = "trace.more_orders" if trace.epochs > _SHOWN_ORDERS and not in_full else None
    return say.paragraph(say("trace.random_order", seed=str(walk.seed)), *passes, more)


def _outcome(say: Voice, trace: Trace) -> Iterator[Block]:
    """Say how the run ended, and if rows are still wrong, whether any neuron would do."""
    problem, ending = trace.problem, learning.ending_sentence(say, trace)
    wrong = wrong_rows(problem, replace(trace, pocket=None).neuron).tolist()
    last = say("trace.still_wrong", rows=say.rows(problem, wrong)) if wrong else None
    if trace.proof:
        yield say.paragraph(ending, say("trace.proof", rows=say.rows(problem, trace.proof.rows)))
    elif wrong and (neuron := solve(problem).neuron):
        values = say.values(neuron.weights, say.fed(neuron).threshold)
        held = trace.walk.fixed_bias and bias_column(trace.walk.points) is None
        key = "trace.held_back" if held else "trace.missed"
        yield say.paragraph(ending, last, key, values=values, offset=say.offset)
    else:
        yield say.paragraph(ending, None if trace.converged else "trace.right_anyway")
    if pocket := trace.pocket:
        values = say.values(pocket.state.weights, pocket.state.threshold)
        yield say.paragraph("trace.pocket", step=pocket.step, values=values, count=pocket.errors)
    if problem.dimension > _WEIGHT_COLUMNS:
        last_values = Neuron(trace.end.weights, trace.end.threshold)
        yield from values_tables(say, problem, {"column.last": last_values})


def _symbols(say: Voice, trace: Trace) -> list[Math]:
    """Return the headings of a table's columns of weights and of the threshold or bias."""
    d = trace.problem.dimension
    return [*f.weights(d if d <= _WEIGHT_COLUMNS else 0), *[say.offset] * (not _has_no_bias(trace))]


def _number(trace: Trace, value: Number) -> Math:
    """Format a number for a table of steps.

    ADALINE's values gain digits at every row, so in a run of several epochs they are cut short.
    """
    return f.number(value, 7) if trace.walk.decimals and trace.epochs > 1 else f.number(value)


def _values(say: Voice, trace: Trace, weights: Sequence[Number], bias: Number) -> list[Text]:
    """Return the cells under `_symbols` for these weights and this bias."""
    shown = weights if len(weights) <= _WEIGHT_COLUMNS else ()
    offset = [] if _has_no_bias(trace) else [say.convention.offset(-bias)]
    return [_number(trace, value) for value in (*shown, *offset)]


def _presentations(say: Voice, trace: Trace, most: int | None) -> Iterator[Block]:
    """Yield the table that textbooks print, with a line for every row presented."""
    problem, start = trace.problem, trace.walk.start
    narrow = problem.dimension <= _PRESENTED_COLUMNS
    squared = neuron_rule(trace.rule).has_squared_error
    inputs: list[Text] = (
        [*f.weights(problem.dimension, "x")] if narrow else [say.row_heading(problem)]
    )
    changes = [f.symbol("Δ") + symbol for symbol in _symbols(say, trace) if narrow]
    judged = say("trace.squared") if squared else say("column.output")
    middle: list[Text] = [say("trace.net"), say("trace.target"), judged]
    header: list[Text] = [say("trace.pass"), *inputs, *middle, *changes, *_symbols(say, trace)]
    first = _values(say, trace, start.weights, -start.threshold)
    cells: list[list[Text]] = [[*[""] * (len(header) - len(first)), *first]]
    presented = trace.present()
    for shown in islice(presented, most):
        given = [*map(f.number, shown.inputs)] if narrow else [problem.row_name(shown.row)]
        numbers = shown.net, shown.target, shown.squared_error if squared else shown.output
        moves = _values(say, trace, shown.changes[:-1], shown.changes[-1]) * narrow
        after = _values(say, trace, shown.weights, shown.bias)
        worked = [_number(trace, value) for value in numbers]
        cells.append([str(shown.epoch), *given, *worked, *moves, *after])
    yield say.paragraph("trace.net_is" if say.convention.bias else "trace.net_is_lead")
    yield Table(header, cells, "r" * len(header))
    if next(presented, None):
        values = say.values(trace.end.weights, trace.end.threshold)
        yield say.paragraph(
            "trace.first_shown", "trace.all_steps", count=len(cells) - 1, values=values
        )
    if squared and (totals := trace.squared_errors):
        ends = {"first": f.value(totals[0], 9), "last": f.value(totals[-1], 9)}
        yield say.paragraph("trace.squared_total", count=len(totals), **ends)


def steps_blocks(say: Voice, trace: Trace, most: int | None = None) -> Iterator[Block]:
    """Tabulate the starting values and each correction. Past `most`, the middle is left out."""
    problem, total = trace.problem, trace.corrections
    places = list(range(total))
    if most is not None and total > most:
        places = places[: most - most // 5] + places[total - most // 5 :]
        yield say.paragraph("trace.left_out", count=total - len(places))
    rule = neuron_rule(trace.rule)
    header: list[Text] = [
        say("trace.step"),
        say("trace.pass"),
        say.row_heading(problem),
        say("column.numbers" if trace.walk.always or trace.walk.dead_zone else "trace.failed"),
    ]
    header += map(f.math, rule.symbols)

    def values(state: State | Step) -> list[Text]:
        return _values(say, trace, state.weights, -state.threshold)

    cells: list[list[Text]] = [["0", *[""] * (len(header) - 1), *values(trace.walk.start)]]
    for place, step in zip(places, trace.replay(set(places)), strict=True):
        relation = say.convention.relation(bool(problem.label(step.row)))
        sizes = rule.quantities(step, bool(problem.label(step.row)))
        failed = say.numbers(step.total, relation, step.old_threshold)
        start: list[Text] = [str(place + 1), str(step.epoch), problem.row_name(step.row), failed]
        cells.append([*start, *map(f.number, sizes), *values(step)])
    header += _symbols(say, trace)
    yield Table(header, cells, "rrcc" + "r" * (len(header) - 4))
