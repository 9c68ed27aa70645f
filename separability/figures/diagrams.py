"""The diagram of a neuron or of a network."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np

from separability.arithmetic.numbers import Array
from separability.figures import canvas
from separability.figures.canvas import BLUE, ORANGE, PALE_BLUE
from separability.locales import Language
from separability.model.convention import Convention
from separability.model.nonlinear.network import Network
from separability.model.nonlinear.unit import Unit

_MOST_NODES = 8  # that fit in a layer
_MOST_LABELS = 12  # weights into a layer that have room to be written
_NO_BOX = {"boxstyle": "round,pad=0.1", "facecolor": "white", "edgecolor": "none"}

type Place = tuple[int, float]  # the depth and the height


def layers_of(network: Network) -> list[list[str]]:
    """The names of the network's nodes, layer by layer.

    The inputs first. A unit comes just after its deepest source, and the outputs last.
    """
    depths = dict.fromkeys(network.inputs, 0)
    for unit in network.units:
        depths[unit.name] = 1 + max((depths[source] for source in unit.sources), default=0)
    depths |= dict.fromkeys(network.outputs, max(depths.values()))
    layers = defaultdict(list)
    for name, depth in depths.items():
        layers[depth].append(name)
    return [layers[depth] for depth in range(max(layers) + 1)]


def size_for(network: Network) -> tuple[float, float]:
    """The width and the height, in inches, that the network's diagram needs."""
    layers = layers_of(network)
    tallest = max(map(len, layers))
    height = 2.8 if len(layers) == 2 and tallest < 5 else 3.8 if tallest < 4 else 4.8
    return min(9.0, max(5.8, 1.6 * len(layers) + 0.8)), height


def draw(ax: Any, network: Network, convention: Convention, say: Language) -> None:
    """Draw the network's layers from left to right, with their weights and thresholds."""
    layers = layers_of(network)
    places = {
        layer[k]: (depth, height)
        for depth, layer in enumerate(layers)
        for k, height in _heights(len(layer)).items()
    }
    box = {"boxstyle": "round,pad=0.35", "facecolor": "white", "edgecolor": "black"}
    for name in filter(places.__contains__, network.inputs):
        ax.text(
            *places[name], canvas.caption(name, 16), ha="right", va="center", bbox=box, zorder=6
        )
    for depth, layer in enumerate(layers):
        units = [network[name] for name in layer if name in places] if depth else []
        labelled = sum(len(unit.weights) for unit in units) <= _MOST_LABELS
        for unit in units:
            _draw_edges(ax, unit, places, labelled, len(units))
            _draw_node(ax, network, unit, places[unit.name], convention, crowded=len(units) > 4)
        key = "inputs" if not depth else "outputs" if depth == len(layers) - 1 else "hidden_layer"
        heading = say(f"figure.{key}", count=len(layer))
        heading += "".join(f"\n{name}" for name in [activations(units, say)] if name)
        ax.text(depth - 0.08 * (not depth), 1.85, heading, ha="center", va="top", fontsize=9)
        if len(layer) > _MOST_NODES:
            ax.text(depth - 0.05 * (not depth), 0, "⋮", ha="center", va="center")
    ax.set(xlim=(-0.45, len(layers) - 0.45), ylim=(-1.6, 1.9))
    ax.axis("off")
    ax.plot([], [], color=BLUE, label=say("figure.positive"))
    ax.plot([], [], color=ORANGE, linestyle="--", label=say("figure.negative"))
    if any(unit.vetoes for unit in network.units):
        ax.plot([], [], "k-o", markerfacecolor="white", label=say("figure.veto"))


def activations(units: Iterable[Unit], say: Language) -> str:
    """The names of the distinct activation functions of these units."""
    return ", ".join(say(f"activation.{a}") for a in dict.fromkeys(u.activation for u in units))


def _heights(count: int) -> dict[int, float]:
    """The height of each node of a layer, by index. Of a large layer only the ends are drawn."""
    shown = min(count, _MOST_NODES + 1)
    reach = 0 if shown == 1 else 0.8 if shown == 2 else 1.0 if shown < 5 else 1.25
    places = np.linspace(reach, -reach, shown).tolist()
    if count <= _MOST_NODES:
        return dict(enumerate(places))
    half = _MOST_NODES // 2
    return {k % count: places[k] for k in range(-half, half)}


def _draw_node(
    ax: Any, network: Network, unit: Unit, at: Place, convention: Convention, crowded: bool
) -> None:
    """Draw a unit as a named circle, with its bias or threshold, and an output's arrow."""
    ax.scatter(*at, s=380 if crowded else 800, c=PALE_BLUE, edgecolors="black", zorder=5)
    small = crowded or len(unit.name) > 3
    name = canvas.caption(unit.name, 7)
    ax.text(*at, name, ha="center", va="center", zorder=6, fontsize=8 if small else 10)
    if not crowded:
        as_bias = convention.bias or not unit.kind.is_threshold
        note = f"b = {canvas.short(unit.bias)}" if as_bias else f"t = {canvas.short(-unit.bias)}"
        place = {"textcoords": "offset points", "ha": "center", "va": "center", "bbox": _NO_BOX}
        ax.annotate(note, at, (0, -24 if at[1] <= 0 else 24), zorder=4.5, **place)
    if unit.name in network.outputs:
        ax.annotate("", (at[0] + 0.45, at[1]), at, arrowprops={"arrowstyle": "->"})


def _draw_edges(
    ax: Any, unit: Unit, places: dict[str, Place], labelled: bool, siblings: int
) -> None:
    """Draw the connections into a unit, styled by the sign of their weights, and its vetoes."""
    # Edges first cross at 1 / n of the way; just before that, their labels are apart.
    part = 0.45 if siblings == 1 else 0.28 if len(unit.weights) <= 2 else 0.22
    for source, weight in unit.weights.items():
        if source not in places:
            continue
        look = {"color": BLUE} if weight > 0 else {"color": ORANGE, "linestyle": "--"}
        look = look if weight else {"color": "#bbbbbb", "linestyle": ":"}
        path = _edge_path(places[source], places[unit.name], places)
        ax.plot(*path.T, linewidth=1.3 if labelled else 0.5, **look)
        if labelled:
            span = places[unit.name][0] - places[source][0]  # a long edge is labelled early
            at, text = path[round(part / span * (len(path) - 1))], canvas.short(weight)
            ax.text(*at, text, ha="center", va="center", fontsize=9, bbox=_NO_BOX, zorder=4.6)
    for source in filter(places.__contains__, unit.vetoes):
        path = _edge_path(places[source], places[unit.name], places, bent=source in unit.weights)
        ax.plot(*path.T, "k-o", markerfacecolor="white", markevery=[80], linewidth=1.3)


def _edge_path(start: Place, end: Place, places: dict[str, Place], bent: bool = False) -> Array:
    """The points along a connection.

    A connection that skips a layer bends, if it must, to pass clear of that layer's units.
    """
    t = np.linspace(0, 1, 101)[:, None]
    line = (1 - t) * np.array(start) + t * np.array(end)
    between = [place for place in places.values() if start[0] < place[0] < end[0]]
    outward = 1 if start[1] + end[1] > 0 else -1
    for bend in (0.4,) if bent else (0, 0.4 * outward, -0.4 * outward, 0.9 * outward):
        path = line + 4 * t * (1 - t) * np.array([0, bend])
        if all(abs(np.interp(depth, *path.T) - height) > 0.3 for depth, height in between):
            break
    return np.asarray(path)
