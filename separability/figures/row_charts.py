"""Any number of inputs: each row's score along the weights, or the rows of the proof."""

from typing import Any

import numpy as np

from separability.arithmetic.numbers import absolute, approximate
from separability.figures import canvas
from separability.figures.canvas import BLUE, PALE_BLUE
from separability.locales import Language
from separability.model.neuron import Neuron
from separability.model.problem import Problem
from separability.model.proof import Proof
from separability.solver.floats.working_set import scores

_MOST_BARS = 40


def row_scores(ax: Any, problem: Problem, neuron: Neuron, say: Language) -> None:
    points, top = problem.points, max(map(absolute, neuron.weights), default=1) or 1
    unit = top if top > 10**12 else 1
    with np.errstate(all="ignore"):
        weights = np.array([approximate(w) if unit == 1 else w / unit for w in neuron.weights])
        values = scores(points.matrix.values, weights) - approximate(neuron.threshold / unit)
    values = np.nan_to_num(values).clip(-1e300, 1e300)
    ranks = np.argsort(np.argsort(values, kind="stable")) + 1
    canvas.scatter(ax, problem, np.column_stack([ranks, values]), points.fires, say)
    low, high = canvas.bounds(np.append(values, 0)[:, None])
    ax.axhline(0, color=BLUE, linewidth=2, label=say("figure.threshold"))
    ax.axhspan(0, high[0], color=PALE_BLUE, zorder=0, label=say("figure.fires"))
    ax.set(ylim=(low[0], high[0]), xlabel=say("figure.ranked"), ylabel=say("figure.score"))
    ax.xaxis.get_major_locator().set_params(integer=True)


def proof_rows(ax: Any, problem: Problem, proof: Proof, say: Language) -> None:
    parts = proof.shares()
    rows = sorted(parts, key=lambda row: -parts[row])[:_MOST_BARS]
    rows.sort(key=lambda row: not problem.label(row))
    for side in (True, False):
        places = [k for k, row in enumerate(rows) if problem.label(row) == side]
        look = {"color": "black" if side else "white", "edgecolor": "black"}
        label = canvas.side_label(problem, side, say)
        ax.bar(places, [float(parts[rows[k]]) for k in places], label=label, **look)
    names = list(map(problem.row_name, rows))
    upright = sum(len(name) + 2 for name in names) > 56
    ax.set_xticks(
        range(len(rows)), names, rotation=90 * upright, fontsize=7 if len(rows) > 24 else 9
    )
    label = say(f"figure.proof_{problem.noun}s")
    if len(rows) < len(parts):
        label = say("figure.sampled", label=label, shown=len(rows), total=len(parts))
    ax.set(xlabel=label, ylabel=say("figure.share"))
