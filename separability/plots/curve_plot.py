"""The boundary of the lowest-degree polynomial."""

from matplotlib.figure import Figure

from separability.analysis.lowest_degree import lowest_degree
from separability.figures import gallery
from separability.plots.scene import Drawing, Scene
from separability.support.errors import InputError


def draw(scene: Scene) -> Figure:
    found = lowest_degree(scene.problem)
    if found.degree is None:
        raise InputError("a point is in both classes, so no curve separates them")
    return gallery.curve(scene.problem, found.terms, scene.say, scene.ax)


RECORD: Drawing = draw
