"""Diagrams of one neuron and of a layered network."""

from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from separability.arithmetic.numbers import Number, brief, exact
from separability.figures import canvas
from separability.figures.canvas import BLUE, ORANGE, PALE_BLUE
from separability.learners.rules.mlp import MLP
from separability.locales import Language
from separability.model.convention import Convention
from separability.model.network import Network
from separability.model.neuron import Neuron

_MOST_NODES, _MOST_LABELS = 8, 9


@dataclass(frozen=True)
class Unit:
    weights: tuple[Number, ...]
    note: str


def of_network(network: Network, convention: Convention) -> list[list[Unit]]:
    def unit(neuron: Neuron, first: bool) -> Unit:
        t = (
            convention.fed_threshold(neuron.weights, neuron.threshold)
            if first
            else neuron.threshold
        )
        letter = "b" if convention.bias else "t"
        return Unit(neuron.weights, f"{letter} = {_short(convention.offset(t))}")

    hidden = [[unit(neuron, True) for neuron in network.hidden]] if network.hidden else []
    return [*hidden, [unit(network.output, not hidden)]]


def of_mlp(mlp: MLP) -> list[list[Unit]]:
    return [
        [
            Unit(tuple(exact(f"{w:.3g}") for w in column), f"b = {bias:.3g}".replace("-", "−"))
            for column, bias in zip(weights.T, biases, strict=True)
        ]
        for weights, biases in mlp.layers
    ]


def draw(ax: Any, inputs: tuple[str, ...], layers: list[list[Unit]], say: Language) -> None:
    heights = [_heights(len(inputs)), *(_heights(len(layer)) for layer in layers)]
    box = {"boxstyle": "round,pad=0.35", "facecolor": "white", "edgecolor": "black"}
    for j, y in heights[0].items():
        ax.text(0, y, canvas.caption(inputs[j], 16), ha="right", va="center", bbox=box, zorder=6)
    for depth, layer in enumerate(layers, 1):
        _edges(ax, depth, layer, heights[depth - 1], heights[depth])
        for k, y in heights[depth].items():
            last = depth == len(layers)
            name = "Σ" if len(layers) == 1 else canvas.caption(f"{'hy'[last]}{k + 1}")
            name = "y" if last and len(layer) == 1 < len(layers) else name
            crowded = len(heights[depth]) > 4
            ax.scatter(
                depth, y, s=380 if crowded else 800, c=PALE_BLUE, edgecolors="black", zorder=5
            )
            ax.text(
                depth, y, name, ha="center", va="center", zorder=6, fontsize=8 if crowded else 10
            )
            if not crowded:
                place = {"textcoords": "offset points", "ha": "center", "va": "center"}
                ax.annotate(layer[k].note, (depth, y), (0, -24 if y <= 0 else 24), **place)
            if last:
                ax.annotate("", (depth + 0.45, y), (depth, y), arrowprops={"arrowstyle": "->"})
    if len(layers) == 1:
        ax.plot([1.2, 1.25, 1.25, 1.3], [-0.12, -0.12, 0.12, 0.12], color="black", zorder=7)
        ax.scatter(1.25, 0, s=900, marker="s", c="white", edgecolors="black", zorder=6)
        ax.text(1.47, 0, "y", va="center")
    sizes = [len(inputs), *map(len, layers)]
    for depth, size in enumerate(sizes):
        key = "inputs" if not depth else "outputs" if depth == len(layers) else "hidden_layer"
        ax.text(
            depth - 0.08 * (not depth),
            1.5,
            say(f"figure.{key}", count=size),
            ha="center",
            fontsize=9,
        )
        if size > _MOST_NODES:
            ax.text(depth - 0.05 * (not depth), 0, "⋮", ha="center", va="center")
    ax.set(xlim=(-0.45, len(layers) + 0.55), ylim=(-1.45, 1.7))
    ax.axis("off")
    ax.plot([], [], color=BLUE, label=say("figure.positive"))
    ax.plot([], [], color=ORANGE, linestyle="--", label=say("figure.negative"))


def _heights(count: int) -> dict[int, float]:
    """Where each node goes. Of a large layer only the ends are drawn."""
    shown = min(count, _MOST_NODES + 1)
    reach = 0 if shown == 1 else 0.8 if shown == 2 else 1.0 if shown < 5 else 1.25
    places = np.linspace(reach, -reach, shown).tolist()
    if count <= _MOST_NODES:
        return dict(enumerate(places))
    half = _MOST_NODES // 2
    return {k % count: places[k] for k in range(-half, half)}


def _edges(
    ax: Any, depth: int, layer: list[Unit], starts: dict[int, float], ends: dict[int, float]
) -> None:
    labelled = len(starts) * len(ends) <= _MOST_LABELS
    box = {"boxstyle": "round,pad=0.1", "facecolor": "white", "edgecolor": "none"}
    for (j, start), (k, end) in product(starts.items(), ends.items()):
        weight = layer[k].weights[j]
        look = {"color": BLUE} if weight > 0 else {"color": ORANGE, "linestyle": "--"}
        look = look if weight else {"color": "#bbbbbb", "linestyle": ":"}
        ax.plot([depth - 1, depth], [start, end], linewidth=1.3 if labelled else 0.5, **look)
        if labelled:
            # Edges first cross at 1 / n of the way; just before that, their labels are apart.
            part = 0.45 if len(ends) == 1 else 0.28 if len(starts) == 2 else 0.22
            at = depth - 1 + part, start + part * (end - start)
            ax.text(*at, _short(weight), ha="center", va="center", fontsize=9, bbox=box, zorder=4)


def _short(value: Number) -> str:
    return brief(value, 7).replace("-", "−")
