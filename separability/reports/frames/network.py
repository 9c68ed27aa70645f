"""The frames of a run of backpropagation: the boundary as it bends, beside the loss."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from separability.checker.fast import failures
from separability.figures import canvas, gallery, picture, runs, titles
from separability.learners.rules.backprop import Backprop
from separability.locales import Language
from separability.model.nonlinear.network import Network
from separability.reports.frames import SLIDE, note_above

_MOST_FRAMES = 30
_LINE = 36  # characters that fit above the learning curve


def network_frames(run: Backprop, say: Language) -> Iterator[picture.Picture]:
    """Yield a frame for the start, and for some epochs; or in a short run, for every step."""
    by_step = run.epochs * run.epoch_length < _MOST_FRAMES
    losses = [step.error for step in run.steps] if by_step else run.errors
    length = 1 if by_step else run.epoch_length
    for steps, network in run.networks_after(length * k for k in _moments(losses)).items():
        moment = steps // length
        if not moment:
            title = say("run.start")
        elif by_step:
            row = run.row_name(run.steps[moment - 1].row)
            title = say("run.after_row", step=moment, total=len(losses), row=row)
        else:
            title = say("run.epoch", epoch=moment, total=len(losses))
        figure = picture.Picture(SLIDE)
        figure.text(0.62, 0.95, title, va="top", fontsize=14, weight="bold")
        _draw_network(figure, run, network, say)
        curve = figure.add_axes((0.68, 0.24, 0.29, 0.42))
        _draw_loss(curve, losses, moment, say)
        curve.set(xlabel=say("trace.step" if by_step else "trace.pass"))
        curve.set(ylabel=say(f"run.{run.loss.name}"))
        yield figure


def _moments(losses: Sequence[float]) -> list[int]:
    """Choose the moments to show, with 0 for the start.

    They are evenly spaced along the learning curve, so that they crowd where the loss falls.
    """
    if len(losses) < _MOST_FRAMES:
        return list(range(len(losses) + 1))
    fallen = losses[0] - np.minimum.accumulate(losses)
    distance = np.linspace(0, 1, len(losses)) + fallen / (fallen[-1] or 1)
    chosen = np.searchsorted(distance, np.linspace(0, distance[-1], _MOST_FRAMES - 1))
    return [0, *(np.unique(chosen) + 1).tolist()]


def _draw_network(figure: picture.Picture, run: Backprop, network: Network, say: Language) -> None:
    """Draw where the network's first output fires, and state its architecture and its errors."""
    output, problem = next(iter(run.classifications.items()))
    failing = problem.rows[failures(problem.points, network, output)]
    ax = figure.add_axes((0.09, 0.24, 0.47, 0.66))
    gallery.regions(problem, network, output, failing, say, ax)
    handles, labels = ax.get_legend_handles_labels()
    for legend in (ax.get_legend(), *figure.legends):
        if legend:
            legend.remove()
    figure.legend(handles, labels, loc="lower left", bbox_to_anchor=(0.03, 0), ncols=7)
    everywhere = "run.network_fires" if say("figure.fires") in labels else "run.network_rests"
    is_in_view = say("figure.boundary") in labels
    note_above(ax, "" if is_in_view else f"{say('run.no_boundary')}\n{say(everywhere)}")
    name = textwrap.fill(titles.architecture(network, say, output), _LINE)
    errors = say("run.wrong_of", count=len(failing), total=len(problem))
    figure.text(0.62, 0.87, f"{name}\n{errors}", va="top", fontsize=11, linespacing=1.4)


def _draw_loss(ax: Any, losses: Sequence[float], moment: int, say: Language) -> None:
    """Draw the whole learning curve faintly, and over it the part up to this moment."""
    runs.draw_curve(ax, losses, "loss", say)
    ax.lines[0].set(alpha=0.25)
    ax.plot(range(1, moment + 1), losses[:moment], color=canvas.BLUE, linewidth=2)
    if moment:
        ax.plot(moment, losses[moment - 1], "o", color=canvas.ORANGE, clip_on=False, zorder=5)
    ax.locator_params(nbins=4)
