"""The line of each hidden neuron."""

from matplotlib.figure import Figure

from separability.plots import regions_plot
from separability.plots.scene import Drawing, Scene
from separability.support.errors import InputError


def draw(scene: Scene) -> Figure:
    if scene.problem.dimension != 2 or (scene.result and not scene.own):
        raise InputError("this figure needs a problem of two inputs that is not separable")
    return regions_plot.of_network(scene, scene.given_network() or scene.smallest())


RECORD: Drawing = draw
