"""The line or plane that separates, or else the proof."""

from matplotlib.figure import Figure

from separability.figures import gallery
from separability.plots import curve_plot
from separability.plots.scene import Drawing, Scene


def draw(scene: Scene) -> Figure:
    if scene.problem.levels and scene.problem.dimension == 3 and scene.result.proof:
        return curve_plot.draw(scene)
    return gallery.verdict(scene.problem, scene.result.certificate, scene.say, scene.ax)


RECORD: Drawing = draw
