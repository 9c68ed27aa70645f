"""The widest margin, with the rows that hold it up."""

from matplotlib.figure import Figure

from separability.analysis.max_margin import max_margin
from separability.figures import gallery
from separability.plots.scene import Drawing, Scene
from separability.support.errors import InputError


def draw(scene: Scene) -> Figure:
    if not (found := max_margin(scene.problem)).support:
        raise InputError("there is only one class, so there is no margin to draw")
    return gallery.margin(scene.problem, found.neuron, found.support, scene.say, scene.ax)


RECORD: Drawing = draw
