"""A diagram of the neuron or the network."""

from matplotlib.figure import Figure

from separability.figures import gallery
from separability.learners.rules.mlp import MLP
from separability.model.network import Network
from separability.plots.scene import Drawing, Scene


def draw(scene: Scene) -> Figure:
    if isinstance(scene.run, MLP):
        return gallery.mlp_diagram(scene.run.inputs, scene.run, scene.say, scene.ax)
    network = Network((), scene.run.neuron) if scene.run else scene.network()
    return gallery.diagram(scene.problem.inputs, network, scene.convention, scene.say, scene.ax)


RECORD: Drawing = draw
