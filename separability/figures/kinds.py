"""How each kind of figure is drawn from a scene."""

from functools import partial
from math import inf
from typing import Any

from matplotlib.figure import Figure

from separability.analysis.fewest_errors import fewest_errors
from separability.analysis.lowest_degree import lowest_degree
from separability.analysis.max_margin import max_margin
from separability.figures import canvas, gallery, origin, plane, runs, titles
from separability.figures.canvas import GREY, ORANGE
from separability.figures.scene import Scene
from separability.learners.rules.adaline import adaline
from separability.model.nonlinear.features import off_centre, with_nonlinear_part
from separability.model.problems.recoded import Lifted
from separability.readers.typed.builtin import GATES, TABLES
from separability.solver.acceptance import checked
from separability.solver.verdict import solve
from separability.support.errors import InputError


def verdict(scene: Scene) -> Figure:
    """The line or plane that separates, or else the proof."""
    draw = gallery.verdict if scene.result.intercept else origin.verdict
    return draw(scene.problem, scene.result.certificate, scene.say, scene.ax)


def curve(scene: Scene) -> Figure:
    """The boundary of the lowest-degree polynomial."""
    found = lowest_degree(scene.problem)
    if found.degree is None:
        raise InputError("a point is in both classes, so no curve separates them")
    return gallery.curve(scene.problem, found.terms, scene.say, scene.ax)


def diagram(scene: Scene) -> Figure:
    """A diagram of the neuron or the network, with its errors if it has one output to judge."""
    network, say = scene.network, scene.say
    title = titles.architecture(network, say)
    if scene.has_problem and len(network.outputs) == 1:
        output = network.outputs[0]
        failing = gallery.failing_rows(scene.problem, network, output)
        title = gallery.network_title(scene.problem, network, output, failing, say)
    return gallery.diagram(network, scene.convention, say, scene.ax, title)


def lines(scene: Scene) -> Figure:
    """The line of each hidden neuron, however many they are."""
    inputs = scene.problem.dimension if scene.has_problem else len(scene.network.inputs)
    if inputs not in (1, 2):
        raise InputError(f"this figure needs one or two inputs, and there are {inputs}")
    return regions(scene, most_lines=inf)


def regions(scene: Scene, **options: float) -> Figure:
    """Where a network fires, and any rows on which it fails."""
    network = scene.network
    if not scene.has_problem:
        return gallery.regions_alone(network, scene.say, scene.ax, **options)
    problem, output = scene.problem, scene.output_of(network)
    failing = gallery.failing_rows(problem, network, output)
    return gallery.regions(problem, network, output, failing, scene.say, scene.ax, **options)


def hidden_space(scene: Scene) -> Figure:
    """The rows as the hidden neurons see them."""
    network = scene.network
    return gallery.hidden_space(
        scene.problem, network, scene.output_of(network), scene.say, scene.ax
    )


def training(scene: Scene) -> Figure:
    """The first and last decision boundaries of a learning rule's run."""
    return runs.first_and_last(scene.trace(), scene.say, scene.ax)


def errors(scene: Scene) -> Figure:
    """The learning curve: the corrections, or the error, in each epoch."""
    run = scene.run or (scene.trace() if scene.hidden is None else scene.trained())
    return runs.progress(run, scene.say, scene.ax)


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
        lifted.description = "capacity.degree", {"degree": found.degree}
    result = scene.result if lifted is scene.problem else solve(lifted)
    answer = result.certificate
    if not result.intercept:  # its threshold must stay at 0
        if not result:
            return verdict(scene)
    elif result.neuron:
        answer = checked(lifted, off_centre(lifted, result.neuron))
    elif lifted.original.dimension <= 3 < lifted.dimension:  # where a proof has no picture
        best = fewest_errors(lifted)
        note = scene.say("figure.fewest" if best.proved else "figure.fewest_found")
        return gallery.before_and_after(lifted, best.neuron, scene.say, note)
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

    panels: list[Any] = [(partial(panel, f"{k:04b}"), False) for k in range(16)]
    return canvas.side_by_side(panels, (9.6, 3.4), across=8)
