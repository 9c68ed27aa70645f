"""A rule's first line and its last."""

from matplotlib.figure import Figure

from separability.figures import gallery
from separability.plots.scene import Drawing, Scene


def draw(scene: Scene) -> Figure:
    return gallery.first_and_last(scene.trace(), scene.say, scene.ax)


RECORD: Drawing = draw
