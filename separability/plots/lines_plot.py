"""The line of each hidden neuron."""

from matplotlib.figure import Figure

from separability.figures import gallery
from separability.plots.scene import Drawing, Scene
from separability.support.errors import InputError


def draw(scene: Scene) -> Figure:
    if scene.result or scene.problem.dimension != 2:
        raise InputError("this figure needs a problem of two inputs that is not separable")
    network = scene.network().fed(scene.convention)
    return gallery.network_lines(scene.problem, network, scene.say, scene.ax)


RECORD: Drawing = draw
