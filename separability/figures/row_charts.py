"""Any number of inputs: each row's score along the weights, or the rows of the proof."""

from typing import Any

import numpy as np

from separability.arithmetic.numbers import absolute, approximate
from separability.figures import canvas
from separability.figures.canvas import BLUE, GREY, ORANGE, PALE_BLUE
from separability.locales import Language
from separability.model.neuron import Neuron
from separability.model.problems.problem import Problem
from separability.model.proof import Proof
from separability.solver.floats.working_set import scores

_MOST_BARS = 40


def row_scores(ax: Any, problem: Problem, neuron: Neuron, say: Language) -> None:
    """Plot each row's weighted sum less the threshold, in increasing order."""
    points, top = problem.points, max(map(absolute, neuron.weights), default=1) or 1
    unit = top if top > 10**12 else 1
    with np.errstate(all="ignore"):
        weights = np.array([approximate(w) if unit == 1 else w / unit for w in neuron.weights])
        values = scores(points.matrix.values, weights) - approximate(neuron.threshold / unit)
    values = np.nan_to_num(values).clip(-1e300, 1e300)
    ranks = np.argsort(np.argsort(values, kind="stable")) + 1
    low, high = canvas.bounds(np.append(values, 0)[:, None])
    ax.axhline(0, color=BLUE, linewidth=2, label=say("figure.threshold"))
    ax.axhspan(0, high[0], color=PALE_BLUE, zorder=0, label=say("figure.fires"))
    ax.set(ylim=(low[0], high[0]), xlabel=say("figure.ranked"), ylabel=say("figure.score"))
    ax.xaxis.get_major_locator().set_params(integer=True)
    canvas.scatter(ax, problem, np.column_stack([ranks, values]), points.fires, say)


def proof_rows(ax: Any, problem: Problem, proof: Proof, say: Language) -> None:
    """Draw a bar for each row's share in the proof, or for the largest shares if they are many."""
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


def proof_square(ax: Any, problem: Problem, proof: Proof, say: Language) -> None:
    """Draw a proof of four rows as a square.

    Four rows with equal sums are the corners of a parallelogram, and its diagonals cross.
    """
    (a, b), (c, d) = ([row for row in proof.rows if problem.label(row) == s] for s in (True, False))
    corners = {c: (0, 0), a: (1, 0), d: (1, 1), b: (0, 1)}
    x = np.array(list(corners.values()), float)
    ax.fill(*x.T, facecolor="#f4f4f4", edgecolor=GREY, zorder=0)
    for (p, q), side, look in (((a, b), True, "-"), ((c, d), False, "--")):
        label = say("figure.joined", label=canvas.side_label(problem, side, say))
        colour = BLUE if side else ORANGE
        ax.plot(*zip(corners[p], corners[q], strict=True), look, c=colour, lw=2.5, label=label)
    canvas.scatter(ax, problem, x, np.array([False, True, False, True]), say)
    canvas.star(ax, (0.5, 0.5), say)
    for row, (u, v) in corners.items():
        place = {"textcoords": "offset points", "ha": "center", "va": "center"}
        name = problem.row_name(row)
        ax.annotate(
            name, (u, v), (0, 16 if v else -16), fontsize=10 if len(name) < 18 else 7, **place
        )
    for setter, end in ((ax.set_xlabel, a), (ax.set_ylabel, b)):
        pairs = zip(problem.inputs, problem.point(c), problem.point(end), strict=True)
        moves = [
            f"{canvas.caption(n, 12)}: {p} → {q}".replace("-", "−") for n, p, q in pairs if p != q
        ]
        setter(",  ".join(moves[:4]) + ", …" * (len(moves) > 4))
    ax.set(xlim=(-0.4, 1.4), ylim=(-0.25, 1.25), xticks=(), yticks=(), aspect="equal")
    ax.spines[:].set_visible(False)
