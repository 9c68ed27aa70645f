"""The report on a run of backpropagation: the method, some worked steps, and the result."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from separability.figures import runs
from separability.learners.gradients import BackpropStep, network_of
from separability.learners.rules.backprop import Backprop
from separability.reports import formulas as f
from separability.reports.document import Block, Inline, Paragraph
from separability.reports.sections import learning
from separability.reports.sections.network import diagram, network_figures, units_table
from separability.reports.sections.own_network import checked_rows, failing_rows
from separability.reports.sections.worked_step import FIGURES, OPERAND_FIGURES, step_blocks
from separability.reports.voice import Voice

_SHOWN_ROWS = 4  # whose steps are worked through, in a run of one epoch
_CANDIDATE_STEPS = 64  # the first so many are searched for one that moves every weight
_MOST_WEIGHTS = 60  # a larger network would take pages for each step

_LARGE_INPUT = 20  # times a starting weight, it is far into a sigmoid's flat part


def backprop_blocks(say: Voice, run: Backprop, every_step: bool) -> Iterator[Block]:
    """Yield the report on a backpropagation run: its worked steps, and the trained network."""
    net = run.start
    kept = "backprop.fixed_bias" if run.fixed_bias else None
    bipolar = run.problems and any(net[output].kind.low for output in net.outputs)
    low = "backprop.low_target" if bipolar else None
    method = "backprop.method", _about_order(say, run), f"backprop.{run.loss.name}"
    yield say.paragraph(*method, low, kept, "backprop.floats", rate=f.value(run.rate))
    yield units_table(say, net)
    yield diagram(say, net)
    done = 0
    for number, step in enumerate(run.replay()) if every_step else _worked_steps(run):
        heading, *working = step_blocks(say, run, step)
        yield heading
        if number > done:
            yield say.paragraph("backprop.chosen", "backprop.so_far", count=number)
            yield units_table(say, network_of(net, step.before), rounded_to=OPERAND_FIGURES)
        yield from working
        done = number + 1
    yield say.heading("backprop.after", count=run.epochs)
    if run.epochs > 1:
        yield learning.errors_table(say, *runs.learning_curve(run))
        yield learning.progress_figure(say, run)
    yield units_table(say, run.network, rounded_to=FIGURES)
    if run.problems:
        failing = failing_rows(run.problems, run.network)
        yield from checked_rows(say, run.problems, run.network, failing)
        if run.epochs > 1 and any(map(len, failing.values())):
            yield _why_stuck(say, run)
        for output, problem in list(run.problems.items())[:1]:
            yield from network_figures(say, problem, run.network, output, failing[output])


def _about_order(say: Voice, run: Backprop) -> list[Inline]:
    """Say in what order the rows were presented."""
    if run.order is None:
        return say("trace.random_order", seed=str(run.seed))
    if np.array_equal(run.order, np.arange(len(run.X))):
        return say("backprop.table_order")
    return say("trace.order", rows=say.listing([run.row_name(k) for k in run.order.tolist()]))


def _worked_steps(run: Backprop) -> list[tuple[int, BackpropStep]]:
    """Choose the steps to work through, each with the number of steps before it.

    One is the first that moves the most weights: an input of 0, or a ReLU that is off, moves none.
    A run of one epoch also shows its first few.
    """
    if sum(len(unit.weights) for unit in run.start.units) > _MOST_WEIGHTS:
        return []
    steps = list(islice(run.replay(), min(run.epoch_length, _CANDIDATE_STEPS)))
    moved = [sum(g != 0 for own in s.gradients.values() for g in own.values()) for s in steps]
    first, best = _SHOWN_ROWS if run.epochs == 1 else 0, moved.index(max(moved))
    return [(k, step) for k, step in enumerate(steps) if k < first or k == best]


def _why_stuck(say: Voice, run: Backprop) -> Paragraph:
    """Give the likely reasons why a long run still has rows wrong."""
    hidden = [unit for unit in run.network.units if unit.name not in run.network.outputs]
    if hidden and all(unit.activation == "linear" for unit in hidden):
        return say.paragraph("backprop.still_linear")
    if abs(run.X).max() > _LARGE_INPUT:
        return say.paragraph("backprop.unscaled")
    values = run.network.in_floats(run.X)
    dead = [f.name(u.name) for u in hidden if u.activation == "relu" and not values[u.name].any()]
    return say.paragraph(
        "backprop.dead" if dead else None,
        "backprop.stuck",
        names=say.listing(dead),
        count=len(dead),
    )
