"""The squared error over the weights, and ADALINE's way down."""

from matplotlib.figure import Figure

from separability.figures import runs
from separability.learners.rules.adaline import adaline
from separability.plots.scene import Drawing, Scene


def draw(scene: Scene) -> Figure:
    return runs.error_bowl(scene.trace(adaline), scene.say, scene.ax)


RECORD: Drawing = draw
