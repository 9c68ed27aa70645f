"""Two inputs: the points, the boundary or the hulls that meet, and a network's regions."""

from collections.abc import Callable
from typing import Any

import numpy as np

from separability.arithmetic.numbers import Array, approximate
from separability.arithmetic.signs import scaled
from separability.figures import canvas
from separability.figures.canvas import BLUE, GREY, ORANGE, PALE_BLUE
from separability.learners.rules.mlp import MLP
from separability.locales import Language
from separability.model.network import Network
from separability.model.neuron import Neuron
from separability.model.problem import Problem
from separability.model.proof import Proof


def points(ax: Any, problem: Problem, say: Language) -> None:
    x = canvas.floats(problem.points)
    canvas.scatter(ax, problem, x, problem.points.fires, say)
    levels = problem.levels
    low, high = canvas.bounds(np.array([levels, levels]).T, 0.4) if levels else canvas.bounds(x)
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    ax.set(xlabel=canvas.caption(problem.inputs[0]), ylabel=canvas.caption(problem.inputs[1]))
    if levels:
        ax.set(xticks=levels, yticks=levels, aspect="equal")


def cut(ax: Any, plane: list[int]) -> tuple[Array, Array]:
    """The part of the axes where a neuron fires, and the two ends of its line."""
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    corners = np.array([(left, bottom), (right, bottom), (right, top), (left, top)])
    floats = scaled(plane)
    scores, region, ends = corners @ floats[:2] + floats[2], [], []
    for i in range(4):
        if (scores[i - 1] > 0) != (scores[i] > 0):
            part = scores[i - 1] / (scores[i - 1] - scores[i])
            ends.append(corners[i - 1] + part * (corners[i] - corners[i - 1]))
            region.append(ends[-1])
        if scores[i] > 0:
            region.append(corners[i])
    return np.reshape(region, (-1, 2)), np.reshape(ends, (-1, 2))


def boundary(ax: Any, neuron: Neuron, say: Language, label: str = "figure.boundary") -> None:
    region, ends = cut(ax, neuron.plane)
    if len(ends):
        ax.plot(*ends.T, color=BLUE, linewidth=2, label=say(label), zorder=4)
    if len(region):
        ax.fill(*region.T, color=PALE_BLUE, linewidth=0, zorder=0, label=say("figure.fires"))


def hulls(ax: Any, problem: Problem, proof: Proof, say: Language) -> None:
    x, fires = canvas.floats(problem.points), problem.points.fires
    for side, colour, line, hatch in ((True, BLUE, "-", "//"), (False, ORANGE, "--", "\\\\")):
        label = say("figure.hull", label=canvas.side_label(problem, side, say))
        ring = _hull(x[fires == side])
        ax.fill(*ring.T, fill=False, hatch=hatch, edgecolor=colour, linewidth=0, alpha=0.25)
        outline = np.vstack([ring, ring[:1]]) if len(ring) > 2 else ring
        ax.plot(*outline.T, color=colour, linestyle=line, label=label)
    used = canvas.floats(problem.take(np.array(proof.rows)))
    square = {"marker": "s", "facecolors": "none", "edgecolors": "black"}
    ax.scatter(
        *used.T, s=260 if len(x) <= 16 else 130, zorder=6, label=say("figure.used"), **square
    )
    meeting = map(approximate, proof.shared_point(problem, 2))
    star = {"marker": "*", "c": "#F0E442", "edgecolors": "black"}
    ax.scatter(*meeting, s=240, zorder=7, label=say("figure.shared"), **star)


def _hull(x: Array) -> Array:
    from scipy.spatial import ConvexHull, QhullError

    low, high = canvas.bounds(x)
    try:
        return np.asarray(x[ConvexHull((x - low) / (high - low)).vertices])
    except QhullError:  # the points are in line
        return np.asarray(x[np.lexsort(x.T)[[0, -1]]])


def _mesh(ax: Any, size: int) -> tuple[Array, ...]:
    limits = ax.get_xlim(), ax.get_ylim()
    return np.meshgrid(*(np.linspace(low, high, size) for low, high in limits))


def regions(ax: Any, score: Callable[[Array], Array], say: Language) -> None:
    """Shade where the score is positive."""
    u, v = _mesh(ax, 160)
    values = score(np.column_stack([u.ravel(), v.ravel()])).reshape(u.shape)
    if values.max() > 0:
        ax.contourf(u, v, values, levels=[0, np.inf], colors=[PALE_BLUE], zorder=0)
    if values.min() < 0 < values.max():
        ax.contour(u, v, values, levels=[0], colors=[BLUE], linewidths=2)
    ax.plot([], [], color=BLUE, linewidth=2, label=say("figure.boundary"))
    ax.fill([], [], color=PALE_BLUE, label=say("figure.above"))


def network_lines(ax: Any, network: Network, say: Language) -> None:
    """Each hidden unit's line, and where the whole network fires."""
    u, v = _mesh(ax, 400)
    grid = np.column_stack([u.ravel(), v.ravel(), np.ones(u.size)])
    hidden = np.column_stack([*(grid @ scaled(h.plane) > 0 for h in network.hidden), grid[:, 2]])
    firing = (hidden @ scaled(network.output.plane) > 0).reshape(u.shape)
    ax.contourf(u, v, firing, levels=[0.5, 2], colors=[PALE_BLUE], zorder=0)
    for k, unit in enumerate(network.hidden):
        style = {"color": (BLUE, ORANGE, GREY)[k % 3], "linestyle": ("-", "--", ":", "-.")[k % 4]}
        ax.plot(*cut(ax, unit.plane)[1].T, linewidth=2, label=canvas.caption(f"h{k + 1}"), **style)
    ax.fill([], [], color=PALE_BLUE, label=say("figure.network_fires"))


def hidden_space(ax: Any, problem: Problem, mlp: MLP, say: Language) -> None:
    """The rows as the last two hidden units see them, with the output unit's line."""
    x = mlp.activations(problem)[-2]
    canvas.scatter(ax, problem, x, problem.points.fires, say)
    ax.set(xlim=(-1.5, 1.5), ylim=(-1.5, 1.5), xticks=(-1, 0, 1), yticks=(-1, 0, 1), aspect="equal")
    ax.set(xlabel=say("figure.hidden", name="h₁"), ylabel=say("figure.hidden", name="h₂"))
    weights, bias = mlp.layers[-1]
    boundary(ax, Neuron(weights[:, 0], -bias[0]), say)
    if problem.levels:
        groups: dict[int, list[str]] = {}
        for i, row in enumerate(problem.rows.tolist()):
            twin = next((j for j in groups if abs(x[i] - x[j]).max() < 0.4), i)
            groups.setdefault(twin, []).append(problem.row_name(row))
        for i, names in groups.items():
            place = {"textcoords": "offset points", "ha": "center", "va": "center", "zorder": 8}
            ax.annotate(", ".join(names), x[i], (0, 17 if x[i, 1] > 0 else -17), **place)
