"""A frame for each correction of one neuron: its line, its weights and the row to correct."""

import textwrap
from collections.abc import Iterator
from typing import Any

import numpy as np

from separability.arithmetic.numbers import Array
from separability.figures import canvas, picture, plane, runs
from separability.learners.trace import Trace
from separability.learners.walk import State
from separability.locales import Language
from separability.model.convention import is_right
from separability.model.neuron import Neuron
from separability.reports import formulas as f
from separability.reports.document import Text, inlines
from separability.reports.frames import NOTE_COLOUR, SLIDE, note_above
from separability.reports.sections.learning import ending_sentence
from separability.reports.voice import Voice
from separability.reports.writers import markdown
from separability.solver.sampling import spread

_MOST_FRAMES = 60  # a longer run is sampled, to keep the file small


def neuron_frames(trace: Trace, say: Voice) -> Iterator[picture.Picture]:
    """Yield a frame for evenly spaced corrections, and a last one that says how the run ended."""
    wanted = set(spread(np.arange(trace.corrections), _MOST_FRAMES).tolist())
    state, words, shown = trace.walk.start, say.language, []
    corrections = (event for event in trace.events() if event.row is not None)
    for step, event in enumerate(corrections):
        if step in wanted and event.row is not None:
            shown.append((step + 1, state, event.row))
        state = event.state
    last, fed = state, trace.convention.feed(trace.problem)
    view = runs.view_of(fed, [*(state for _, state, _ in shown), last])
    for step, state, place in shown:
        title = words("figure.step", step=step, total=trace.corrections)
        yield _frame(trace, say, view, state, title, _about_row(trace, say, state, place), place)
    ending = textwrap.wrap(markdown.unicode(ending_sentence(say, trace)), 34)
    yield _frame(trace, say, view, last, words(f"method.{trace.rule}"), ending)


def _about_row(trace: Trace, say: Voice, state: State, place: int) -> list[str]:
    """Return a frame's lines about one row: its inequality, and whether `state` satisfies it."""
    problem, neuron = trace.problem, Neuron(state.weights, state.threshold)
    row = int(problem.rows[place])
    lead = neuron.total(trace.walk.points.point(place)) - state.threshold
    holds = is_right(lead, problem.label(row), trace.convention.tie)
    outcome = (
        "figure.too_near"
        if holds and trace.walk.dead_zone
        else "play.holds"
        if holds
        else "play.fails"
    )
    lines: list[Text] = [
        [*inlines(say.row_heading(problem)), f" {problem.row_name(row)}:"],
        say.inequality(problem, row),
        [say.substituted(problem, row, neuron), "   ", *say(outcome)],
    ]
    return list(map(markdown.unicode, lines))


def _frame(
    trace: Trace,
    say: Voice,
    view: tuple[Array, Array],
    state: State,
    title: str,
    lines: list[str],
    place: int | None = None,
) -> picture.Picture:
    """Draw one slide: the points and the decision boundary, beside the weights and `lines`.

    `place` is the index of the point that is about to be corrected.
    """
    figure, words = picture.Picture(SLIDE), say.language
    ax = figure.add_axes((0.08, 0.13, 0.45, 0.76))
    plane.points(ax, fed := trace.convention.feed(trace.problem), words)
    runs.set_view(ax, fed, view)
    _draw_boundary(ax, trace, state, words)
    for side in (1, -1) if trace.walk.dead_zone else ():
        edge = Neuron(state.weights, state.threshold + side * trace.walk.dead_zone)
        ax.plot(*plane.cut(ax, edge.plane)[1].T, color=canvas.BLUE, linestyle=":")
    if place is not None:
        x = canvas.floats(trace.walk.points, [place])
        canvas.mark(ax, x, words("figure.corrected"), canvas.ORANGE)
    figure.legend(
        loc="lower left", bbox_to_anchor=(0.56, 0.02), ncols=2, fontsize=9, labelspacing=1
    )
    pairs = zip(
        [*f.weights(2), say.offset],
        [*state.weights, say.convention.offset(state.threshold)],
        strict=True,
    )
    values = [f"{markdown.unicode(symbol)} = {canvas.short(value)}" for symbol, value in pairs]
    figure.text(0.58, 0.93, title, va="top", fontsize=17, weight="bold")
    figure.text(0.58, 0.80, "\n".join(values), va="top", fontsize=15, linespacing=1.4)
    size = 15 if max(map(len, lines)) < 26 else 11
    figure.text(
        0.58, 0.50, "\n".join(lines), va="top", fontsize=size, linespacing=1.5, color=NOTE_COLOUR
    )
    return figure


def _draw_boundary(ax: Any, trace: Trace, state: State, say: Language) -> None:
    """Draw the neuron's line. If it has none, say what it does; if that is far, point to it."""
    if not any(state.weights):
        output = trace.walk.output(-state.threshold)
        if output > 0:
            look = {"color": canvas.PALE_BLUE, "linewidth": 0, "zorder": 0}
            ax.fill(*plane.frame(ax).T, label=say("figure.fires"), **look)
        everywhere = {1: "run.all_fire", 0: "run.all_undecided", -1: "run.none_fire"}[output]
        note_above(ax, f"{say('run.no_line')}\n{say(everywhere)}")
        return
    plane.boundary(ax, Neuron(state.weights, state.threshold, trace.walk.tie), say)
    if len(plane.cut(ax, state.plane)[1]):
        return
    low, high = plane.frame(ax)[[0, 2]]
    if (foot := runs.nearest_point(state, low / 2 + high / 2, high - low)) is not None:
        edge = foot / abs(foot).max() / 2
        arrow = {"arrowstyle": "-|>", "color": canvas.BLUE, "linewidth": 2}
        ax.annotate("", 0.5 + edge, 0.5 + 0.7 * edge, xycoords="axes fraction", arrowprops=arrow)
        note_above(ax, say("run.far_line"))
