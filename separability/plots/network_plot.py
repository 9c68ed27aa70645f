"""A diagram of the neuron or the network."""

from matplotlib.figure import Figure

from separability.figures import gallery
from separability.plots.scene import Drawing, Scene


def draw(scene: Scene) -> Figure:
    network = scene.given_network() or scene.smallest()
    return gallery.diagram(network, scene.convention, scene.say, scene.ax)


RECORD: Drawing = draw
