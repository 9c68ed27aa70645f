"""Each whole figure, put together from its parts."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from separability.arithmetic.numbers import Array
from separability.arithmetic.polynomials import Terms
from separability.figures import canvas, diagrams, plane, row_charts, runs, space
from separability.learners.rules.mlp import MLP
from separability.learners.trace import Trace
from separability.locales import Language
from separability.model.convention import Convention
from separability.model.network import Network
from separability.model.neuron import Neuron
from separability.model.problem import Problem
from separability.model.proof import Proof
from separability.support.errors import InputError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_WIDE = (5.8, 3.6)


def _in_plane(problem: Problem, say: Language, ax: Any, draw: Callable[[Any], object]) -> "Figure":
    if problem.dimension != 2:
        raise InputError(f"this figure needs two inputs, and the problem has {problem.dimension}")

    def both(ax: Any) -> None:
        plane.points(ax, problem, say)
        draw(ax)

    return canvas.drawn(ax, both)


def _scored(problem: Problem, score: Callable[[Array], Array], say: Language, ax: Any) -> "Figure":
    if problem.dimension == 3:
        return canvas.drawn(
            ax,
            lambda ax: space.surface(ax, space.points(ax, problem, say), score, say),
            3,
            solid=True,
        )
    return _in_plane(problem, say, ax, lambda ax: plane.regions(ax, score, say))


def verdict(problem: Problem, answer: Neuron | Proof, say: Language, ax: Any = None) -> "Figure":
    d = problem.dimension
    if isinstance(answer, Proof):
        if d == 2:
            return _in_plane(problem, say, ax, lambda ax: plane.hulls(ax, problem, answer, say))
        return canvas.drawn(
            ax, lambda ax: row_charts.proof_rows(ax, problem, answer, say), size=_WIDE
        )
    if d == 2:
        return _in_plane(problem, say, ax, lambda ax: plane.boundary(ax, answer, say))
    if d == 3 and (ax is None or ax.name == "3d"):
        return canvas.drawn(
            ax,
            lambda ax: space.plane(ax, space.points(ax, problem, say), answer, say),
            3,
            solid=True,
        )
    return canvas.drawn(
        ax, lambda ax: row_charts.row_scores(ax, problem, answer, say), size=(5.8, 4.0)
    )


def curve(problem: Problem, terms: Terms, say: Language, ax: Any = None) -> "Figure":
    top = max(map(abs, terms.values()))

    def score(x: Array) -> Array:
        return np.asarray(sum(c / top * x[:, m].prod(axis=1) for m, c in terms.items()))

    return _scored(problem, score, say, ax)


def regions(problem: Problem, mlp: MLP, say: Language, ax: Any = None) -> "Figure":
    return _scored(problem, lambda x: mlp.activations(x)[-1], say, ax)


def hidden_space(problem: Problem, mlp: MLP, say: Language, ax: Any = None) -> "Figure":
    if mlp.hidden[-1:] != (2,):
        raise InputError("this figure needs a network whose last hidden layer has two units")
    return canvas.drawn(ax, lambda ax: plane.hidden_space(ax, problem, mlp, say))


def network_lines(problem: Problem, network: Network, say: Language, ax: Any = None) -> "Figure":
    return _in_plane(problem, say, ax, lambda ax: plane.network_lines(ax, network, say))


def diagram(
    inputs: tuple[str, ...], network: Network, convention: Convention, say: Language, ax: Any = None
) -> "Figure":
    layers = diagrams.of_network(network, convention)
    size = (5.8, 2.8 if len(layers) == 1 and len(inputs) < 5 else 3.8 if len(inputs) < 4 else 4.8)
    return canvas.drawn(ax, lambda ax: diagrams.draw(ax, inputs, layers, say), size=size)


def mlp_diagram(inputs: tuple[str, ...], mlp: MLP, say: Language, ax: Any = None) -> "Figure":
    layers = diagrams.of_mlp(mlp)
    return canvas.drawn(ax, lambda ax: diagrams.draw(ax, inputs, layers, say), size=(5.8, 4.2))


def first_and_last(trace: Trace, say: Language, ax: Any = None) -> "Figure":
    fed = trace.convention.feed(trace.problem)
    return _in_plane(fed, say, ax, lambda ax: runs.first_and_last(ax, trace, say))


def by_pass(run: Trace | MLP, say: Language, ax: Any = None) -> "Figure":
    return canvas.drawn(ax, lambda ax: runs.by_pass(ax, run, say), size=(5.4, 2.8))
