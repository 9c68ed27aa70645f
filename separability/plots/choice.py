"""`plot`: the figure that suits a subject."""

from typing import Any

from matplotlib.figure import Figure

from separability.analysis.lowest_degree import lowest_degree
from separability.analysis.smallest_network import smallest_network
from separability.figures import gallery
from separability.learners.rules.mlp import MLP, train_mlp
from separability.learners.rules.perceptron import perceptron
from separability.learners.trace import Trace
from separability.locales import language
from separability.model.convention import DELTA_HANDOUT, Convention
from separability.model.neuron import Network
from separability.solver.result import Result
from separability.solver.verdict import solve
from separability.support.errors import InputError, quoted

KINDS = ("verdict", "curve", "network", "lines", "regions", "hidden", "training", "errors")
_CONFIDENT = 0.95


def plot(
    problem: Any,
    ax: Any = None,
    kind: str | None = None,
    lang: str = "en",
    convention: Convention = DELTA_HANDOUT,
) -> Figure:
    """Draw a problem, a result, a trace or a trained network, and return the matplotlib figure.

    The kinds are "verdict", "curve" (the lowest-degree polynomial), "network" (a diagram),
    "lines" (one for each hidden neuron),
    "regions" and "hidden" (an MLP's decision regions and hidden coordinates), and "training" and
    "errors" (a rule's first and last line, and its errors by pass).
    """
    say, run = language(lang), problem if isinstance(problem, Trace | MLP) else None
    if kind not in (None, *KINDS):
        raise InputError(f"there is no figure {quoted(kind)}; use one of {', '.join(KINDS)}")
    if isinstance(run, MLP) and (kind in (None, "errors", "network") and run.problem is None):
        inputs = tuple(f"x{j + 1}" for j in range(run.net.sizes[0]))
        return (
            gallery.mlp_diagram(inputs, run, say, ax)
            if kind == "network"
            else gallery.by_pass(run, say, ax)
        )
    result = problem if isinstance(problem, Result) else solve(run.problem if run else problem)
    if not run and kind != "network":  # a figure's axes show the inputs as they are fed
        result = result.fed(convention.on(result.problem))
    problem, flat = result.problem, result.problem.dimension == 2
    if kind is None and run:
        kind = ("training" if isinstance(run, Trace) else "regions") if flat else "errors"
    if kind in ("regions", "hidden"):
        hidden, draw = (2, gallery.hidden_space) if kind == "hidden" else (None, gallery.regions)
        mlp = run if isinstance(run, MLP) else train_mlp(problem, hidden, confidence=_CONFIDENT)
        return draw(problem, mlp, say, ax)
    if kind == "errors":
        return gallery.by_pass(run or perceptron(problem), say, ax)
    if kind == "training":
        return gallery.first_and_last(
            run if isinstance(run, Trace) else perceptron(problem), say, ax
        )
    if kind == "network":
        if isinstance(run, MLP):
            return gallery.mlp_diagram(problem.inputs, run, say, ax)
        neuron, convention = (run.neuron, run.convention) if run else (result.neuron, convention)
        network = Network((), neuron) if neuron else smallest_network(problem, 5).network
        return gallery.diagram(problem.inputs, network, convention.on(problem), say, ax)
    if kind == "lines":
        if result or not flat:
            raise InputError("this figure needs a problem of two inputs that is not separable")
        return gallery.network_lines(problem, smallest_network(problem, 5).network, say, ax)
    cube = problem.levels and problem.dimension == 3
    if kind == "curve" or (cube and result.proof):
        return gallery.curve(problem, lowest_degree(problem), say, ax)
    return gallery.verdict(problem, result.certificate, say, ax)
