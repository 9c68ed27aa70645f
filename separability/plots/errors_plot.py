"""The corrections, or the loss, in each pass."""

from matplotlib.figure import Figure

from separability.figures import gallery
from separability.plots.scene import Drawing, Scene


def draw(scene: Scene) -> Figure:
    return gallery.by_pass(scene.run or scene.trace(), scene.say, scene.ax)


RECORD: Drawing = draw
