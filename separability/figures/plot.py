"""`plot`: the figure that suits a subject."""

from typing import Any

from matplotlib.figure import Figure

from separability.learners.trace import Trace
from separability.locales import language
from separability.model.convention import DELTA_HANDOUT, Convention
from separability.model.neuron import Neuron
from separability.model.nonlinear.network import Network
from separability.model.problems.recoded import Lifted
from separability.plots import FIGURES
from separability.plots.scene import Scene
from separability.readers.given import as_network


def plot(
    problem: Any = None,
    ax: Any = None,
    kind: str | None = None,
    lang: str = "en",
    convention: Convention = DELTA_HANDOUT,
    network: Network | Neuron | str | None = None,
) -> Figure:
    """Draw a problem, a result, a rule's run or a network, and return the matplotlib figure.

    With your own `network` or neuron, it shows what that does on the problem. docs/command.md lists
    the kinds.
    """
    if isinstance(problem, Network | Neuron):
        problem, network = None, problem
    own = None if network is None else as_network(network, convention.tie)
    scene = Scene(problem, language(lang), convention, ax, own)
    return FIGURES[_usual_kind(scene) if kind is None else kind](scene)


def _usual_kind(scene: Scene) -> str:
    if run := scene.run:
        flat = run.problem is not None and run.problem.dimension == 2
        return "errors" if not flat else "training" if isinstance(run, Trace) else "regions"
    if own := scene.own:
        drawable = scene.subject is not None and (
            len(own.units) == 1 or scene.problem.dimension in (2, 3)
        )
        return "regions" if drawable else "network"
    return "features" if isinstance(scene.problem, Lifted) and scene.ax is None else "verdict"
