"""The rows in the coordinates of two trained hidden neurons."""

from matplotlib.figure import Figure

from separability.figures import gallery
from separability.plots.scene import Drawing, Scene


def draw(scene: Scene) -> Figure:
    return gallery.hidden_space(scene.problem, scene.mlp(hidden=2), scene.say, scene.ax)


RECORD: Drawing = draw
