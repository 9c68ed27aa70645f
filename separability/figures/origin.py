"""The verdict on a neuron with no bias, for one input or two, with the origin in view."""

from typing import Any

import numpy as np
lazy from matplotlib.figure import Figure

from separability.arithmetic.numbers import Array
from separability.checker.fast import Certificate
from separability.figures import canvas, gallery, plane, titles
from separability.figures.canvas import GREY, ORANGE
from separability.locales import Language
from separability.model.neuron import Neuron
from separability.model.problems.problem import Problem
from separability.model.proof import Proof
from separability.support.errors import InputError

_ROOM = 0.15  # around the points, as a share of their range
_SIZES = {1: (5.2, 2.2), 2: (4.6, 4.4)}  # in inches, by the number of inputs


def verdict(problem: Problem, answer: Certificate, say: Language, ax: Any = None) -> Figure:
    """The boundary through the origin, or else the signed rows whose convex hull holds it."""
    if problem.dimension not in _SIZES:
        if isinstance(answer, Neuron):
            return gallery.verdict(problem, answer, say, ax)
        raise InputError(
            f"a proof with no bias is drawn for one input or two, not {problem.dimension}"
        )

    def draw(ax: Any) -> None:
        x = _in_plane(problem, problem.rows)
        canvas.scatter(ax, problem, x, problem.points.fires, say)
        if isinstance(answer, Proof):
            _set_axes(ax, problem, np.vstack([x, _signed_hull(ax, problem, answer, say)]))
        else:
            _set_axes(ax, problem, x)
            plane.boundary(ax, Neuron([*answer.weights, 0][:2], 0), say)
            titles.put(ax, gallery.neuron_title(problem, answer, say))
        ax.scatter(0, 0, s=160, c="black", marker="+", zorder=7, label=say("no_bias.origin"))

    return canvas.drawn(ax, draw, size=_SIZES[problem.dimension])


def _in_plane(problem: Problem, rows: Array) -> Array:
    """The coordinates of these rows. A lone input runs along the horizontal axis."""
    return np.pad(canvas.floats(problem.take(rows)), ((0, 0), (0, 2 - problem.dimension)))


def _signed_hull(ax: Any, problem: Problem, proof: Proof, say: Language) -> Array:
    """Draw a proof's rows, reflect those that must not fire, and return the hull's corners."""
    x = _in_plane(problem, np.array(proof.rows))
    silent = np.array([not problem.label(row) for row in proof.rows])
    signed = np.where(silent[:, None], -x, x)
    canvas.mark(ax, x, say("figure.used"))
    if len(x) == 1:
        return signed
    for point in x[silent]:
        ax.plot(*np.array([point, -point]).T, ":", color=GREY)
    if silent.any():
        look = {"marker": "D", "c": ORANGE, "s": 36, "zorder": 6}
        ax.scatter(*signed[silent].T, label=say("no_bias.reflected"), **look)
    ring = signed[np.argsort(np.arctan2(signed[:, 1], signed[:, 0]))]  # they surround the origin
    ax.fill(*ring.T, facecolor=(ORANGE, 0.15), edgecolor=ORANGE, lw=2, label=say("no_bias.hull"))
    return signed


def _set_axes(ax: Any, problem: Problem, x: Array) -> None:
    """Label the axes, and make them hold these points and the origin."""
    low, high = canvas.bounds(np.vstack([x, (0, 0)]), _ROOM)
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    ax.set_xlabel(canvas.caption(problem.inputs[0]))
    ax.axhline(0, color=GREY, linewidth=0.6, zorder=1)
    if problem.dimension == 1:
        ax.set_yticks(())
        ax.spines["left"].set_visible(False)
    else:
        ax.set_ylabel(canvas.caption(problem.inputs[1]))
        ax.axvline(0, color=GREY, linewidth=0.6, zorder=1)
