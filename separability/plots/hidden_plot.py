"""The rows as the hidden neurons see them."""

from matplotlib.figure import Figure

from separability.figures import gallery
from separability.plots.scene import Drawing, Scene


def draw(scene: Scene) -> Figure:
    network = scene.given_network() or scene.trained(hidden=2)
    return gallery.hidden_space(
        scene.problem, network, scene.output_of(network), scene.say, scene.ax
    )


RECORD: Drawing = draw
