"""A trained network's decision regions."""

from matplotlib.figure import Figure

from separability.figures import gallery
from separability.plots.scene import Drawing, Scene


def draw(scene: Scene) -> Figure:
    return gallery.regions(scene.problem, scene.mlp(), scene.say, scene.ax)


RECORD: Drawing = draw
