"""Where a network fires, and the rows on which it fails."""

from matplotlib.figure import Figure

from separability.checker.fast import failures
from separability.figures import gallery
from separability.model.nonlinear.network import Network
from separability.plots.scene import Drawing, Scene


def draw(scene: Scene) -> Figure:
    return of_network(scene, scene.given_network() or scene.trained())


def of_network(scene: Scene, network: Network) -> Figure:
    problem, output = scene.problem, scene.output_of(network)
    failing = problem.rows[failures(problem.points, network, output)]
    return gallery.regions(problem, network, output, failing, scene.say, scene.ax)


RECORD: Drawing = draw
