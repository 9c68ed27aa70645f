"""A rule's first line and its last."""

from matplotlib.figure import Figure

from separability.figures import runs
from separability.plots.scene import Drawing, Scene


def draw(scene: Scene) -> Figure:
    return runs.first_and_last(scene.trace(), scene.say, scene.ax)


RECORD: Drawing = draw
