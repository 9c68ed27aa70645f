"""Weight space: each row's half-plane, and the path of a rule."""

from matplotlib.figure import Figure

from separability.figures import runs
from separability.plots.scene import Drawing, Scene


def draw(scene: Scene) -> Figure:
    return runs.weight_space(scene.trace(), scene.say, scene.ax)


RECORD: Drawing = draw
