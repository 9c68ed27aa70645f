"""Figures of training: the moving decision boundary, the weights' path and the learning curve."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any

import numpy as np
lazy from matplotlib.figure import Figure

from separability.arithmetic.numbers import Array, approximate
from separability.arithmetic.signs import scaled
from separability.checker.fast import failures
from separability.figures import canvas, gallery, plane, titles
from separability.figures.canvas import BLUE, GREY, ORANGE, PALE_BLUE
from separability.learners.losses import SQUARED_ERROR
from separability.learners.rules import neuron_rule
from separability.learners.rules.backprop import Backprop
from separability.learners.rules.mlp import MLP
from separability.learners.trace import Trace
from separability.learners.walk import State
from separability.locales import Language
from separability.model.neuron import Neuron
from separability.model.problems.problem import Problem
from separability.solver.sampling import spread
from separability.support.errors import InputError

_LARGEST_DRAWABLE = 1e60  # the error bowl multiplies four such numbers
_MOST_ARROWS = 30  # steps of a path that have room for one
_MOST_NAMED_ROWS = 8  # rows whose lines have room for a label
# Past these numbers a sample is drawn, so that the figure stays legible.
_MOST_BOUNDARIES = 12  # decision boundaries between the first and the last
_MOST_PATH_POINTS = 400
_MOST_ROW_LINES = 150
# In widths of the usual view, from its centre.
_FARTHEST_LINE = 1.6  # a view that held a farther one would leave the points too small to read
_ROOM_PAST_LINE = 0.2


def sampled_states(trace: Trace, most: int) -> list[State]:
    """A run's first state, its last, and about `most` spread between them."""
    wanted = {*spread(np.arange(trace.corrections), most).tolist(), trace.corrections - 1}
    changes = (event.state for event in trace.events() if event.row is not None)
    return [trace.walk.start, *(state for k, state in enumerate(changes) if k in wanted)]


def has_weight_space(trace: Trace) -> bool:
    """Whether a run's weights can be drawn: it has one or two inputs, and moderate values."""
    if trace.problem.dimension not in (1, 2) or trace.ending == "diverged":
        return False
    values = [
        approximate(value)
        for state in sampled_states(trace, _MOST_PATH_POINTS)
        for value in state.values
    ]
    return bool(abs(np.append(values, canvas.floats(trace.walk.points))).max() < _LARGEST_DRAWABLE)


def view_of(problem: Problem, states: Iterable[State]) -> tuple[Array, Array]:
    """The corners of a view of the points, widened to hold each boundary that is near enough."""
    low, high = plane.view(problem)
    centre, size = low / 2 + high / 2, high - low
    for state in states:
        if (foot := nearest_point(state, centre, size)) is not None and (
            abs(foot).max() <= _FARTHEST_LINE
        ):
            low = np.minimum(low, centre + size * (foot - _ROOM_PAST_LINE))
            high = np.maximum(high, centre + size * (foot + _ROOM_PAST_LINE))
    return low, high


def nearest_point(state: State, centre: Array, size: Array) -> Array | None:
    """The point of a boundary that is nearest to a view's centre, from there and in its sizes.

    There is none if both weights are 0, or if it is too far for floats.
    """
    line = scaled(state.plane)
    with np.errstate(all="ignore"):
        normal = line[:2] * size
        length = np.hypot(*normal)
        foot = -(line[:2] @ centre + line[2]) / length * (normal / length)
    return foot if np.isfinite(foot).all() else None


def set_view(ax: Any, problem: Problem, view: tuple[Array, Array]) -> None:
    """Give a figure of the problem these corners, with ticks that reach across a widened one."""
    low, high = view
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    if problem.is_boolean and not np.array_equal(view, plane.view(problem)):
        ticks = [np.arange(np.ceil(a), b) for a, b in zip(low, high, strict=True)]
        ax.set(xticks=ticks[0], yticks=ticks[1])


@dataclass(frozen=True)
class EndLines:
    """A run's first boundary and its last, with a view that holds them if they are near enough.

    Zero weights give no boundary, so the `first` comes after `step` corrections.
    """

    first: State
    step: int
    last: State
    view: tuple[Array, Array]

    @classmethod
    def of(cls, trace: Trace) -> EndLines:
        changes = (event.state for event in trace.events() if event.row is not None)
        states = enumerate(chain([trace.walk.start], changes))
        step, first = next(((k, s) for k, s in states if any(s.weights)), (0, trace.walk.start))
        fed = trace.convention.feed(trace.problem)
        return cls(first, step, trace.end, view_of(fed, [first, trace.end]))

    def ends(self, state: State) -> Array:
        """The two ends of a boundary in the view, or none if it does not cross the view."""
        return plane.clipped(plane.box_corners(*self.view), scaled(state.plane))[1]


def first_and_last(trace: Trace, say: Language, ax: Any = None) -> Figure:
    """The figure of a run's first and last decision boundaries, with some between them."""
    fed = trace.convention.feed(trace.problem)

    def draw(ax: Any) -> None:
        lines = EndLines.of(trace)
        set_view(ax, fed, lines.view)
        label: str | None = say("figure.between")
        for state in sampled_states(trace, _MOST_BOUNDARIES)[1:-1]:
            if state != lines.first and len(ends := lines.ends(state)):
                ax.plot(*ends.T, color=GREY, linewidth=0.7, alpha=0.5, label=label)
                label = None
        label = say("run.first_after", step=lines.step) if lines.step else say("figure.first")
        if len(ends := lines.ends(lines.first)):
            ax.plot(*ends.T, color=ORANGE, linestyle="--", linewidth=1.6, label=label, zorder=4.5)
        elif any(lines.first.weights):
            ax.plot([], [], " ", label=say("run.out_of_view", line=label))
        last = Neuron(lines.last.weights, lines.last.threshold)
        plane.boundary(ax, last, say, "figure.last")
        if not any(last.weights):
            ax.plot([], [], " ", label=say("run.undefined", line=say("figure.last")))

    return gallery.in_plane(fed, say, ax, draw)


def draw_curve(ax: Any, values: Sequence[float], quantity: str, say: Language) -> None:
    """Draw a learning curve: the value of `quantity` in each epoch."""
    marker = "o" if len(values) <= 40 else None
    ax.plot(range(1, len(values) + 1), values, color=BLUE, marker=marker, clip_on=False)
    ax.set(xlabel=say("trace.pass"), ylabel=say(f"figure.{quantity}"), ylim=(0, None))
    ax.xaxis.get_major_locator().set_params(integer=True)
    ax.yaxis.get_major_locator().set_params(integer=quantity == "corrections")


def by_pass(
    values: Sequence[float], quantity: str, say: Language, ax: Any = None, title: str | None = None
) -> Figure:
    """The figure of a learning curve."""

    def draw(ax: Any) -> None:
        draw_curve(ax, values, quantity, say)
        titles.put(ax, title)

    return canvas.drawn(ax, draw, size=(5.4, 2.8))


def progress(run: Trace | MLP | Backprop, say: Language, ax: Any = None) -> Figure:
    """The figure of a run's learning curve. A network's states its architecture and its errors."""
    quantity, values = learning_curve(run)
    return by_pass(values, quantity, say, ax, None if isinstance(run, Trace) else _title(run, say))


def _title(run: MLP | Backprop, say: Language) -> str:
    """A trained network's architecture, and its errors if its targets are classes."""
    model = titles.architecture(network := run.network, say)
    if isinstance(run, MLP):
        if run.problem is None:  # it keeps no rows to count
            return say("run.wrong", model=model, count=len(run.wrong_rows))
        return titles.of_fit(model, len(run.wrong_rows), run.problem, say)
    if not (problems := run.classifications):
        return model
    wrong = np.any([failures(each.points, network, name) for name, each in problems.items()], 0)
    return titles.of_fit(model, int(wrong.sum()), next(iter(problems.values())), say)


@dataclass(frozen=True)
class _Slice:
    """A 2D slice of weight space: two weights at the last bias, or one weight and the bias.

    A row's sum is `terms` times (the two coordinates, 1).
    """

    terms: Array
    path: Array
    names: tuple[str, str]
    title: str

    @classmethod
    def of(cls, trace: Trace, say: Language) -> _Slice:
        """The slice for a run, with the path of its weights projected onto it."""
        if not has_weight_space(trace):
            raise InputError(
                "this figure needs one or two inputs, and values that stay of a moderate size"
            )
        letter, sign = ("b", 1) if trace.convention.bias else ("t", -1)
        values = np.array(
            [[*map(approximate, s.values)] for s in sampled_states(trace, _MOST_PATH_POINTS)]
        )
        x, ones = canvas.floats(trace.walk.points), np.ones(len(trace.problem))
        if trace.problem.dimension == 1:
            return cls(
                np.column_stack([x, sign * ones, 0 * ones]), values * (1, sign), ("w₁", letter), ""
            )
        held = f"{letter} = {canvas.short(sign * trace.end.values[-1])}"
        moved = (values[:, 2] != values[-1, 2]).any()
        title = say("figure.slice", value=held) if moved else held
        return cls(np.column_stack([x, values[-1, 2] * ones]), values[:, :2], ("w₁", "w₂"), title)

    def box(self, *also: Array) -> tuple[Array, Array]:
        """The lower and upper corners of a square around the path and the points in `also`."""
        low, high = (end(np.vstack([self.path, *also]), axis=0) for end in (np.min, np.max))
        reach = 0.85 * (high - low).max() or 1.0
        return (low + high) / 2 - reach, (low + high) / 2 + reach


def weight_space(trace: Trace, say: Language, ax: Any = None) -> Figure:
    """The figure of a run's path through weight space.

    Each row allows a half-plane of weights. The solutions lie in all of them.
    """
    cut, problem, fires = _Slice.of(trace, say), trace.problem, trace.walk.points.fires

    def draw(ax: Any) -> None:
        low, high = cut.box(np.vstack([np.zeros(2), *_nearest_points(cut)]))
        ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal", title=cut.title)
        ax.set(xlabel=cut.names[0], ylabel=cut.names[1])
        halves, solutions = cut.terms * np.where(fires, 1, -1)[:, None], plane.frame(ax)
        for half in halves:
            solutions = plane.clipped(solutions, half)[0] if half.any() else solutions
        for i in spread(np.arange(len(halves)), _MOST_ROW_LINES):
            name = problem.row_name(int(problem.rows[i])) if len(halves) <= _MOST_NAMED_ROWS else ""
            _draw_half_plane(ax, halves[i], name, (high - low)[0])
        ax.plot([], [], color=GREY, label=say("figure.row_line"))
        if len(solutions):
            ax.fill(*solutions.T, color=PALE_BLUE, zorder=0, label=say("figure.solutions"))
        _draw_path(ax, cut.path, say)
        for start, end in pairwise(cut.path if len(cut.path) <= _MOST_ARROWS else []):
            arrow = {"arrowstyle": "-|>", "color": ORANGE, "linewidth": 0}
            ax.annotate("", start + 0.65 * (end - start), start, arrowprops=arrow, zorder=6)

    return canvas.drawn(ax, draw, 3)


def _nearest_points(cut: _Slice) -> list[Array]:
    """The point of each row's line that is nearest to the path's end, if the rows are few."""
    if len(cut.terms) > _MOST_NAMED_ROWS:
        return []
    end, lines = cut.path[-1], [line for line in cut.terms if line[:2].any()]
    return [end - line[:2] * (line[:2] @ end + line[2]) / (line[:2] @ line[:2]) for line in lines]


def _draw_half_plane(ax: Any, half: Array, name: str, size: float) -> None:
    """Draw the edge of a row's half-plane. A named row has an arrow toward its allowed side."""
    if not len(ends := plane.clipped(plane.frame(ax), half)[1]):
        return
    ax.plot(*ends.T, color=GREY, linewidth=1.2 if name else 0.4)
    if name:
        foot = ends[0] + 0.15 * (ends[1] - ends[0])
        tip = foot + 0.07 * size * half[:2] / np.linalg.norm(half[:2])
        ax.annotate("", tip, foot, arrowprops={"arrowstyle": "->", "color": GREY})
        box = {"boxstyle": "round,pad=0.15", "facecolor": "white", "edgecolor": GREY}
        ax.text(*foot, name, ha="center", va="center", fontsize=8, bbox=box, zorder=5)


def _draw_path(ax: Any, path: Array, say: Language) -> None:
    """Draw the path of the weights, and mark its start and its end."""
    ax.plot(*path.T, ".-", color=ORANGE, linewidth=1.5, label=say("figure.path"), zorder=6)
    ax.plot(*path[:1].T, "s", color=ORANGE, mfc="white", ms=8, label=say("figure.start"), zorder=7)
    ax.plot(*path[-1:].T, "*", color=ORANGE, mec="black", ms=14, label=say("figure.end"), zorder=8)


def error_bowl(trace: Trace, say: Language, ax: Any = None) -> Figure:
    """The figure of the squared error, a paraboloid over the weights, with the run's path on it."""
    cut = _Slice.of(trace, say)
    misses = cut.terms - np.outer(np.where(trace.walk.points.fires, 1, -1), (0, 0, 1))
    form = misses.T @ misses

    def error(at: Array) -> Array:
        extended = np.column_stack([at, np.ones(len(at))])
        return np.asarray(np.einsum("ij,jk,ik->i", extended, form, extended))

    def draw(ax: Any) -> None:
        bottom = np.linalg.lstsq(form[:2, :2], -form[:2, 2], rcond=None)[0]
        reach = 1.15 * abs(cut.path - bottom).max() or 1.0
        u, v = np.meshgrid(*(np.linspace(c - reach, c + reach, 41) for c in bottom))
        heights = error(np.column_stack([u.ravel(), v.ravel()])).reshape(u.shape)
        ax.computed_zorder = False
        ax.plot_surface(
            u, v, heights, color=PALE_BLUE, alpha=0.55, edgecolor=BLUE, lw=0.2, rcount=20, ccount=20
        )
        _draw_path(ax, np.column_stack([cut.path, error(cut.path)]), say)
        ax.set(xlabel=cut.names[0], ylabel=cut.names[1], zlabel=say("figure.squared_error"))
        ax.set_title(cut.title)
        ax.view_init(elev=32, azim=-50)
        ax.set_box_aspect((1, 1, 0.75), zoom=0.88)
        ax.locator_params(nbins=4)

    return canvas.drawn(ax, draw, 3, is_3d=True)


def learning_curve(run: Trace | MLP | Backprop) -> tuple[str, list[float]]:
    """The name of the quantity that measures a run's progress, and its value in each epoch."""
    if isinstance(run, MLP):
        return "loss", run.losses
    if isinstance(run, Backprop):
        return "half_squared_error" if run.loss is SQUARED_ERROR else "loss", run.errors
    if not neuron_rule(run.rule).has_squared_error:
        return "corrections", [each.corrections for each in run.passes]
    return "squared_error", run.squared_errors
