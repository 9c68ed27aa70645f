"""The corrections, or the error, in each pass."""

from matplotlib.figure import Figure

from separability.figures import runs
from separability.plots.scene import Drawing, Scene
from separability.reports.sections import learning


def draw(scene: Scene) -> Figure:
    quantity, values = learning.by_pass(scene.run or scene.trace())
    return runs.by_pass(values, quantity, scene.say, scene.ax)


RECORD: Drawing = draw
