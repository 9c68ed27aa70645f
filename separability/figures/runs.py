"""How training went: the line as it moves, and the error at each pass."""

import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from separability.arithmetic.numbers import approximate
from separability.figures import plane
from separability.figures.canvas import BLUE, GREY, ORANGE, PALE_BLUE
from separability.learners.rules.mlp import MLP
from separability.learners.trace import Trace
from separability.locales import Language, language
from separability.model.neuron import Neuron
from separability.solver.picking import spread
from separability.support.errors import InputError
from separability.support.saving import write_files

_FRAMES = 60


def first_and_last(ax: Any, trace: Trace, say: Language) -> None:
    first, last = _neuron(trace.walk.start), _neuron(trace.end)
    if len(ends := plane.cut(ax, first.plane)[1]):
        ax.plot(*ends.T, color=GREY, linestyle="--", linewidth=1.6, label=say("figure.first"))
    else:
        ax.plot([], [], " ", label=say("figure.unseen", line=say("figure.first")))
    if not len(plane.cut(ax, last.plane)[1]):
        ax.plot([], [], " ", label=say("figure.unseen", line=say("figure.last")))
    plane.boundary(ax, last, say, "figure.last")


def by_pass(ax: Any, run: Trace | MLP, say: Language) -> None:
    values = run.losses if isinstance(run, MLP) else [p.corrections for p in run.passes]
    marker = "o" if len(values) <= 40 else None
    ax.plot(range(1, len(values) + 1), values, color=BLUE, marker=marker, clip_on=False)
    label = say("figure.loss" if isinstance(run, MLP) else "figure.corrections")
    ax.set(xlabel=say("trace.pass"), ylabel=label, ylim=(0, None))
    ax.xaxis.get_major_locator().set_params(integer=True)
    ax.yaxis.get_major_locator().set_params(integer=isinstance(run, Trace))


def animate(trace: Trace, path: str | Path, lang: str = "en") -> None:
    """Write a GIF of the line as it moves, for a trace on two inputs."""
    from matplotlib.animation import PillowWriter

    from separability.figures import picture

    if not isinstance(trace, Trace):
        raise InputError("an animation needs the trace of the delta rule or the perceptron")
    if trace.problem.dimension != 2 or Path(path).suffix.lower() != ".gif":
        raise InputError("an animation needs a problem of two inputs, and a file named *.gif")
    say, last = language(lang), trace.corrections - 1
    places = sorted({*spread(np.arange(trace.corrections), _FRAMES).tolist(), last} - {-1})
    frames = [(-1, None), *zip(places, trace.replay(set(places)), strict=True)]
    with picture.styled(), tempfile.TemporaryDirectory() as folder:
        ax = picture.axes(None)
        plane.points(ax, trace.convention.feed(trace.problem), say)
        (line,) = ax.plot([], [], color=BLUE, linewidth=2, label=say("figure.boundary"))
        (shade,) = ax.fill([], [], color=PALE_BLUE, zorder=0, label=say("figure.fires"))
        look = {"marker": "s", "fillstyle": "none", "color": ORANGE, "markersize": 15}
        (culprit,) = ax.plot([], [], linestyle="", label=say("figure.corrected"), zorder=7, **look)
        picture.legend(ax, 3)
        writer, draft = PillowWriter(fps=2 if len(frames) < 20 else 5), Path(folder, "line.gif")
        with writer.saving(ax.figure, draft, dpi=90):
            for place, step in frames + frames[-1:] * 3:
                region, ends = plane.cut(ax, _neuron(step or trace.walk.start).plane)
                line.set_data(*ends.T)
                shade.set_xy(region)
                if step:
                    point = trace.convention.feed_row(trace.problem.point(step.row))
                    culprit.set_data(*([approximate(value)] for value in point))
                ax.set_title(say("figure.step", step=place + 1, total=trace.corrections))
                writer.grab_frame()
                ax.figure.set_layout_engine("none")  # or the axes would jitter
        write_files({Path(path): draft.read_bytes()})


def _neuron(values: Any) -> Neuron:
    return Neuron(values.weights, values.threshold)
