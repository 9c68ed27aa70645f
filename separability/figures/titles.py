"""The title of a figure of a fit: what was fitted, and how many rows it misclassifies."""

from itertools import pairwise
from typing import Any

from separability.figures import canvas, diagrams
from separability.locales import Language
from separability.model.nonlinear.network import Network
from separability.model.problems.problem import Problem
from separability.model.problems.recoded import Lifted


def put(ax: Any, title: str | None) -> None:
    """Write a title over the axes, on two lines if it is wider than the figure."""
    if title:
        ax.set_title(title, wrap=True)


def of_fit(model: str, errors: int, problem: Problem, say: Language) -> str:
    """A model's name, with any features that it reads and its errors on the problem."""
    if isinstance(problem, Lifted):
        model = f"{model}, {features(problem, say)}"
    return say("figure.fit", model=model, count=errors, total=len(problem))


def features(lifted: Lifted, say: Language) -> str:
    """What a feature map is, such as its degree, or else how many features it has."""
    key, values = getattr(lifted, "description", None) or (
        "figure.features",
        {"count": lifted.dimension},
    )
    return say(key, **values)


def architecture(network: Network, say: Language, output: str | None = None) -> str:
    """A network's layer sizes and activation functions, and which of several outputs is shown."""
    activations = diagrams.activations(network.units, say)
    if len(network.units) == 1:
        return f"{say('figure.one_neuron')} ({activations})"
    layers = diagrams.layers_of(network)
    skips = any(
        not set(network[name].sources) <= set(below)
        for below, layer in pairwise(layers)
        for name in layer
    )
    notes = [activations, *[say("figure.skips")] * skips]
    name = say(
        "figure.network", sizes="-".join(str(len(each)) for each in layers), notes=", ".join(notes)
    )
    if output and len(network.outputs) > 1:
        return f"{name}, {say('figure.output', value=canvas.caption(output))}"
    return name
