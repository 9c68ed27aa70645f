"""Before and after new features. Unless given, they come from the lowest degree."""

from matplotlib.figure import Figure

from separability.analysis.lowest_degree import lowest_degree
from separability.figures import gallery
from separability.model.nonlinear.features import bent, with_curved_part
from separability.model.problems.recoded import Lifted
from separability.plots.scene import Drawing, Scene
from separability.solver.acceptance import checked
from separability.solver.verdict import solve
from separability.support.errors import InputError


def draw(scene: Scene) -> Figure:
    if scene.ax is not None:
        raise InputError("this figure has several panels, so it cannot be drawn on given axes")
    lifted = scene.problem
    if not isinstance(lifted, Lifted):
        found = lowest_degree(lifted)
        if found.degree is None or found.degree < 2:
            raise InputError("no new feature is needed, or none helps; name some with --features")
        lifted = with_curved_part(lifted, found.terms)
    result = solve(lifted)
    answer = checked(lifted, bent(lifted, result.neuron)) if result.neuron else result.certificate
    return gallery.before_and_after(lifted, answer, scene.say)


RECORD: Drawing = draw
