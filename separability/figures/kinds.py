"""How each kind of figure is drawn from a scene."""

from functools import partial
from typing import Any

from matplotlib.figure import Figure

from separability.analysis.lowest_degree import lowest_degree
from separability.analysis.max_margin import max_margin
from separability.checker.fast import failures
from separability.figures import canvas, gallery, plane, runs
from separability.figures.canvas import GREY, ORANGE
from separability.figures.runs import learning_curve
from separability.figures.scene import Scene
from separability.learners.rules.adaline import adaline
from separability.model.nonlinear.features import off_centre, with_nonlinear_part
from separability.model.nonlinear.network import Network
from separability.model.problems.recoded import Lifted
from separability.readers.typed.builtin import GATES, TABLES
from separability.solver.acceptance import checked
from separability.solver.verdict import solve
from separability.support.errors import InputError


def verdict(scene: Scene) -> Figure:
    """The line or plane that separates, or else the proof."""
    return gallery.verdict(scene.problem, scene.result.certificate, scene.say, scene.ax)


def curve(scene: Scene) -> Figure:
    """The boundary of the lowest-degree polynomial."""
    found = lowest_degree(scene.problem)
    if found.degree is None:
        raise InputError("a point is in both classes, so no curve separates them")
    return gallery.curve(scene.problem, found.terms, scene.say, scene.ax)


def diagram(scene: Scene) -> Figure:
    """A diagram of the neuron or the network."""
    network = scene.given_network() or scene.smallest()
    return gallery.diagram(network, scene.convention, scene.say, scene.ax)


def lines(scene: Scene) -> Figure:
    """The line of each hidden neuron."""
    if scene.problem.dimension != 2 or (scene.result and not scene.own):
        raise InputError("this figure needs a problem of two inputs that is not separable")
    return _regions_of(scene, scene.given_network() or scene.smallest())


def regions(scene: Scene) -> Figure:
    """Where a network fires, and the rows on which it fails."""
    return _regions_of(scene, scene.given_network() or scene.trained())


def _regions_of(scene: Scene, network: Network) -> Figure:
    """The figure of a network's decision regions, with the rows that it misclassifies."""
    problem, output = scene.problem, scene.output_of(network)
    failing = problem.rows[failures(problem.points, network, output)]
    return gallery.regions(problem, network, output, failing, scene.say, scene.ax)


def hidden_space(scene: Scene) -> Figure:
    """The rows as the hidden neurons see them."""
    network = scene.given_network() or scene.trained(hidden=2)
    return gallery.hidden_space(
        scene.problem, network, scene.output_of(network), scene.say, scene.ax
    )


def training(scene: Scene) -> Figure:
    """The first and last decision boundaries of a learning rule's run."""
    return runs.first_and_last(scene.trace(), scene.say, scene.ax)


def errors(scene: Scene) -> Figure:
    """The learning curve: the corrections, or the error, in each epoch."""
    quantity, values = learning_curve(scene.run or scene.trace())
    return runs.by_pass(values, quantity, scene.say, scene.ax)


def weight_space(scene: Scene) -> Figure:
    """Weight space: each row's half-plane, and the path of a rule."""
    return runs.weight_space(scene.trace(), scene.say, scene.ax)


def error_bowl(scene: Scene) -> Figure:
    """The squared error over the weights, and ADALINE's way down."""
    return runs.error_bowl(scene.trace(adaline), scene.say, scene.ax)


def margin(scene: Scene) -> Figure:
    """The maximum margin, with its support vectors."""
    if not (found := max_margin(scene.problem)).support:
        raise InputError("there is only one class, so there is no margin to draw")
    return gallery.margin(scene.problem, found.neuron, found.support, scene.say, scene.ax)


def features(scene: Scene) -> Figure:
    """The problem before and after a feature map: the given one, or else the lowest-degree one."""
    if scene.ax is not None:
        raise InputError("this figure has several panels, so it cannot be drawn on given axes")
    lifted = scene.problem
    if not isinstance(lifted, Lifted):
        found = lowest_degree(lifted)
        if found.degree is None or found.degree < 2:
            raise InputError("no new feature is needed, or none helps; name some with --features")
        lifted = with_nonlinear_part(lifted, found.terms)
    result = solve(lifted)
    answer = (
        checked(lifted, off_centre(lifted, result.neuron)) if result.neuron else result.certificate
    )
    return gallery.before_and_after(lifted, answer, scene.say)


_NAMES = {outputs: name.upper() for name, outputs in TABLES.items() if name in GATES}


def sixteen(scene: Scene) -> Figure:
    """Every function of two inputs. All but XOR and XNOR have a line."""

    def panel(outputs: str, ax: Any) -> None:
        result = solve(outputs).fed(scene.asked)
        plane.points(ax, result.problem, scene.say)
        if result.neuron:
            plane.boundary(ax, result.neuron, scene.say)
        title = f"{outputs}  {_NAMES.get(outputs, '')}"
        ax.set_title(
            title,
            fontsize=10,
            color="black" if result else ORANGE,
            weight="normal" if result else "bold",
        )
        ax.set(xlabel="", ylabel="", xticks=(), yticks=())
        ax.spines[:].set(
            visible=True, color=GREY if result else ORANGE, linewidth=0.8 if result else 2.5
        )

    panels: list[gallery.Painter] = [(partial(panel, f"{k:04b}"), False) for k in range(16)]
    return canvas.side_by_side(panels, (9.6, 3.4), across=8)
