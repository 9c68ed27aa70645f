"""The line or plane that separates, or else the proof."""

from matplotlib.figure import Figure

from separability.figures import gallery
from separability.plots.scene import Drawing, Scene


def draw(scene: Scene) -> Figure:
    return gallery.verdict(scene.problem, scene.result.certificate, scene.say, scene.ax)


RECORD: Drawing = draw
