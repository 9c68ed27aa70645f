"""`plot`, and the table of the kinds of figure that it draws."""

from collections.abc import Callable, Sequence
from dataclasses import replace

lazy from matplotlib.axes import Axes
lazy from matplotlib.figure import Figure

from separability.support.errors import InputError
from separability.support.registry import Entry, Registry
lazy from separability.analysis.comparison import Comparison
lazy from separability.figures import kinds
lazy from separability.figures.comparison import comparison
lazy from separability.figures.scene import Scene
lazy from separability.learners.rules.backprop import Backprop
lazy from separability.learners.rules.mlp import MLP
lazy from separability.learners.trace import Trace
lazy from separability.locales import language
lazy from separability.model.convention import DELTA_HANDOUT, Convention
lazy from separability.model.neuron import Neuron
lazy from separability.model.nonlinear.network import Network
lazy from separability.model.problems.recoded import Lifted
lazy from separability.readers.estimators import is_estimator
lazy from separability.readers.given import Labelling, ProblemLike, as_network, as_subject
lazy from separability.solver.result import Result

FIGURES: Registry[Callable[[Scene], Figure]] = Registry(
    "figure",
    {
        "verdict": Entry(lambda: kinds.verdict, "the line or plane, or the proof"),
        "curve": Entry(lambda: kinds.curve, "the lowest-degree polynomial"),
        "network": Entry(lambda: kinds.diagram, "a diagram of the neuron or network"),
        "lines": Entry(lambda: kinds.lines, "each hidden neuron's line"),
        "regions": Entry(lambda: kinds.regions, "where a network fires"),
        "hidden": Entry(lambda: kinds.hidden_space, "the rows as the hidden neurons see them"),
        "training": Entry(lambda: kinds.training, "a rule's first line and its last"),
        "errors": Entry(lambda: kinds.errors, "the corrections or the loss in each epoch"),
        "weights": Entry(lambda: kinds.weight_space, "weight space, with a rule's path"),
        "bowl": Entry(lambda: kinds.error_bowl, "ADALINE's squared error"),
        "margin": Entry(lambda: kinds.margin, "the widest margin and its support vectors"),
        "features": Entry(lambda: kinds.features, "before and after new features"),
        "sixteen": Entry(lambda: kinds.sixteen, "every function of two inputs"),
    },
)
_OF_NETWORKS = ("network", "lines", "regions", "hidden", "errors")


def plot(
    problem: ProblemLike
    | Result
    | Trace
    | MLP
    | Backprop
    | Network
    | Neuron
    | Comparison
    | None = None,
    y: Labelling | Axes | None = None,
    *,
    ax: Axes | None = None,
    kind: str | None = None,
    lang: str = "en",
    convention: Convention | None = None,
    network: object = None,
    hidden: int | Sequence[int] | None = None,
    seed: int = 0,
) -> Figure:
    """Draw a problem, a result, a training run or a network.

    To see a network or a fitted scikit-learn classifier on data, call
    ``plot(X, y, network=model)``.

    Parameters
    ----------
    problem : ProblemLike, optional
        The rows X, with `y` beside them; or a whole problem, such as ``"xor"`` or a `Points`. It
        may also be a `Result`, `Trace`, `MLP`, `Backprop`, `Network`, `Neuron` or `Comparison`.
    y : array-like or str, optional
        A label for each row of X, or the name of the data frame's column that holds them.
    ax : matplotlib.axes.Axes, optional
        The axes to draw on. By default a new figure is made.
    kind : str, optional
        One of "verdict", "curve", "network", "lines", "regions", "hidden", "training", "errors",
        "weights", "bowl", "margin", "features" and "sixteen". The default suits what is given; for
        a problem it is "verdict", the separating line or plane, or else the proof.
    lang : {"en", "es"}, default "en"
        The language of the text.
    convention : Convention, optional
        How the neuron is written. The default has a threshold and strict inequalities.
    network : Network, Neuron, str or fitted estimator, optional
        Your own network, to show what it does on the problem. It can also be drawn with none.
    hidden : int or sequence of int, optional
        The size of each hidden layer of a network to train on the problem, as `train_mlp` does.
        The kinds "network", "lines", "regions" and "hidden" all show the same network. By default
        that is the smallest threshold network for a truth table, for separable rows and for up to
        16 rows, and otherwise a trained one with three hidden units.
    seed : int, default 0
        Fixes the initial weights of a network that is trained.

    Returns
    -------
    matplotlib.figure.Figure
        The figure, which shows in Jupyter and is saved with its `savefig`.

    Raises
    ------
    InputError
        If the kind is unknown, or does not apply to what is given.

    Examples
    --------
    >>> import separability as sep
    >>> X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> figure = sep.plot(X, [0, 0, 0, 1])
    >>> len(figure.axes)
    1
    """
    convention = convention or DELTA_HANDOUT
    if isinstance(y, Axes):
        y, ax = None, y
    if isinstance(problem, Comparison):
        if any(given is not None for given in (y, kind, network, hidden)):
            raise InputError("a comparison has one figure; give it only ax and lang")
        return comparison(problem, language(lang), ax)
    subject = as_subject(problem, y)
    if isinstance(subject, Network | Neuron) or is_estimator(subject):
        subject, network = None, subject
    elif (neuron := getattr(subject, "neuron", None)) and not isinstance(subject, Result | Trace):
        subject, network = subject.problem, neuron  # as from `max_margin` or `fewest_errors`
    scene = Scene(subject, language(lang), convention, ax, hidden=hidden, seed=seed)
    if network is not None:
        fitted_on = scene.problem if subject is not None and is_estimator(network) else None
        scene = replace(scene, own=as_network(network, convention.tie, fitted_on))
    kind = _default_kind(scene) if kind is None else kind
    draw = FIGURES[kind]
    if hidden is not None and (scene.own or scene.run):
        raise InputError("hidden trains a new network, so give it a problem and no network or run")
    if hidden is not None and kind not in _OF_NETWORKS:
        raise InputError(f"hidden does not apply to {kind!r}; draw {', '.join(_OF_NETWORKS)}")
    if (
        isinstance(subject, Result)
        and not subject.intercept
        and kind not in ("verdict", "features")
    ):
        raise InputError(f"the figure {kind!r} has a bias; for a verdict with none, draw 'verdict'")
    return draw(scene)


def _default_kind(scene: Scene) -> str:
    """The kind of figure to draw when the caller names none."""
    if run := scene.run:
        flat = run.problem is not None and run.problem.dimension == 2
        return "errors" if not flat else "training" if isinstance(run, Trace) else "regions"
    if scene.own and scene.subject is None:
        return "network"
    problem = scene.problem
    if scene.own or scene.hidden is not None:
        inputs = (problem.original if isinstance(problem, Lifted) else problem).dimension
        is_neuron = scene.own and len(scene.own.units) == 1
        return "regions" if is_neuron or min(inputs, problem.dimension) <= 3 else "network"
    return "features" if isinstance(problem, Lifted) and scene.ax is None else "verdict"
