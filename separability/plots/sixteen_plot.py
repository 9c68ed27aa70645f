"""Every function of two inputs. All but XOR and XNOR have a line."""

from functools import partial
from typing import Any

from matplotlib.figure import Figure

from separability.figures import canvas, gallery, plane
from separability.figures.canvas import GREY, ORANGE
from separability.plots.scene import Drawing, Scene
from separability.readers.typed.builtin import GATES, TABLES
from separability.solver.verdict import solve

_NAMES = {outputs: name.upper() for name, outputs in TABLES.items() if name in GATES}


def draw(scene: Scene) -> Figure:
    def panel(outputs: str, ax: Any) -> None:
        result = solve(outputs).fed(scene.asked)
        plane.points(ax, result.problem, scene.say)
        if result.neuron:
            plane.boundary(ax, result.neuron, scene.say)
        title = f"{outputs}  {_NAMES.get(outputs, '')}"
        ax.set_title(
            title,
            fontsize=10,
            color="black" if result else ORANGE,
            weight="normal" if result else "bold",
        )
        ax.set(xlabel="", ylabel="", xticks=(), yticks=())
        ax.spines[:].set(
            visible=True, color=GREY if result else ORANGE, linewidth=0.8 if result else 2.5
        )

    panels: list[gallery.Painter] = [(partial(panel, f"{k:04b}"), False) for k in range(16)]
    return canvas.side_by_side(panels, (9.6, 3.4), across=8)


RECORD: Drawing = draw
