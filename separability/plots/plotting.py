"""`plot`: the figure that suits a subject."""

from typing import Any

from matplotlib.figure import Figure

from separability.learners.trace import Trace
from separability.locales import language
from separability.model.convention import DELTA_HANDOUT, Convention
from separability.plots import FIGURES
from separability.plots.scene import Scene


def plot(
    problem: Any,
    ax: Any = None,
    kind: str | None = None,
    lang: str = "en",
    convention: Convention = DELTA_HANDOUT,
) -> Figure:
    """Draw a problem, a result, a trace or a trained network, and return the matplotlib figure.

    docs/command.md lists the kinds.
    """
    scene = Scene(problem, language(lang), convention, ax)
    return FIGURES[_usual_kind(scene) if kind is None else kind](scene)


def _usual_kind(scene: Scene) -> str:
    if not (run := scene.run):
        return "verdict"
    if run.problem is None or run.problem.dimension != 2:
        return "errors"
    return "training" if isinstance(run, Trace) else "regions"
