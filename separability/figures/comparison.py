"""The figure of a `Comparison`: each model's boundary, and the errors against capacity."""

from functools import partial
from math import ceil
from typing import Any

import numpy as np
lazy from matplotlib.figure import Figure

from separability.analysis.comparison import Comparison, Fit, misclassified
from separability.arithmetic.numbers import Array
from separability.figures import canvas, plane
from separability.figures.canvas import BLUE, ORANGE
from separability.learners.polynomial import Polynomial
from separability.locales import Language
lazy from separability.figures import picture

_MOST_ACROSS = 4  # panels; any more are too small on a slide
_MOST_DRAWN = 300  # points; more would hide the boundary
VERDICTS = {True: "yes", False: "no", None: "unknown"}


def name_of(fit: Fit, say: Language) -> str:
    """What a model is called, such as "degree 3" or "network 2-8-1"."""
    if fit.degree:
        return say("capacity.degree", degree=fit.degree)
    return say("capacity.network", layers=fit.name)


def comparison(found: Comparison, say: Language, ax: Any = None) -> Figure:
    """A panel for each model above the curve of errors; or the curve alone, off the plane."""
    if ax is not None or found.problem.dimension != 2:
        figure = canvas.drawn(ax, partial(_curve, found, say), size=(6.4, 4))
        (ax or figure.axes[0]).set_title(say("capacity.curve_title"))
        return figure
    rows = ceil(len(found.fits) / _MOST_ACROSS)
    across = ceil(len(found.fits) / rows)
    with picture.styled():
        figure = picture.Picture((max(8, 3.8 * across), 3.8 * rows + 2.6), layout="constrained")
        parts = figure.add_gridspec(2, height_ratios=(3.8 * rows + 0.3, 2.3))
        above, below = figure.add_subfigure(parts[0]), figure.add_subfigure(parts[1])
        grid, handles = above.add_gridspec(rows, across), dict[Any, Any]()
        for k, fit in enumerate(found.fits):
            _panel(found, fit, say, panel := above.add_subplot(grid[divmod(k, across)]))
            handles |= {h.get_label(): h for h in panel.get_legend_handles_labels()[0]}
        sampled = say("capacity.sampled", shown=_MOST_DRAWN, total=len(found.problem))
        title = sampled if len(found.problem) > _MOST_DRAWN else None
        above.legend(handles.values(), handles, loc="outside lower center", ncols=7, title=title)
        _curve(found, say, curve := below.add_subplot())
        curve.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    return figure


def _drawn_rows(found: Comparison) -> Array:
    """All the rows, or a random few of many."""
    return np.sort(np.random.default_rng(0).permutation(found.problem.rows)[:_MOST_DRAWN])


def _panel(found: Comparison, fit: Fit, say: Language, ax: Any) -> None:
    """Draw one model's boundary, with the training rows as discs and the others as triangles."""
    problem = found.problem
    rows = _drawn_rows(found)
    points, (low, high) = problem.take(rows), plane.view(problem)
    x, is_held = canvas.floats(points), np.isin(rows, found.test_rows)
    canvas.scatter(ax, problem, x[~is_held], points.fires[~is_held], say)
    if is_held.any():
        look = {"marker": "^", "s": 34, "edgecolors": "black", "linewidths": 0.8, "zorder": 5}
        ax.scatter(*x[is_held].T, c=np.where(points.fires[is_held], "black", "white"), **look)
        ax.scatter([], [], c=canvas.GREY, label=say("capacity.held_point"), **look)
    if len(wrong := x[misclassified(fit.model, points)]):
        halo = 260 if len(x) <= 16 else 110
        ax.scatter(*wrong.T, s=halo, c=ORANGE, linewidths=0, label=say("capacity.wrong_point"))
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    ax.set(xlabel=canvas.caption(problem.inputs[0]), ylabel=canvas.caption(problem.inputs[1]))
    plane.regions(ax, partial(_scores, fit), say)
    if say("figure.boundary") not in ax.get_legend_handles_labels()[1]:
        box = {"facecolor": "white", "edgecolor": canvas.GREY}
        ax.text(0.03, 0.03, say("capacity.one_class"), transform=ax.transAxes, bbox=box, zorder=9)
    counts = {"train": fit.train_errors, "train_rows": len(problem) - len(found.test_rows)}
    errors = say("capacity.panel_errors", **counts)
    if found.test_rows:
        errors += say(
            "capacity.panel_held_out", test=fit.test_errors, test_rows=len(found.test_rows)
        )
    ax.set_title(f"{errors}\n{say(f'capacity.panel_{VERDICTS[fit.separable]}')}", fontsize=10)
    place = {"xycoords": "axes fraction", "textcoords": "offset points", "ha": "center"}
    ax.annotate(name_of(fit, say), (0.5, 1), (0, 34), fontsize=13, weight="bold", **place)


def _scores(fit: Fit, x: Array) -> Array:
    """Values that are positive where the model fires, in floats."""
    if isinstance(fit.model, Polynomial):
        return fit.model.scores(x)
    return fit.model.activations(x)[-1][:, 0]


def _curve(found: Comparison, say: Language, ax: Any) -> None:
    """Draw the share of errors on both sets of rows, with the models in order of capacity."""
    fits = sorted(found.fits, key=lambda fit: fit.parameters)
    if held := len(found.test_rows):
        shares = [100 * fit.test_errors / held for fit in fits]
        ax.plot(shares, "^--", color=ORANGE, clip_on=False, label=say("capacity.held_out_curve"))
    shares = [100 * fit.train_errors / (len(found.problem) - held) for fit in fits]
    ax.plot(shares, "o-", color=BLUE, clip_on=False, label=say("capacity.training_curve"))
    is_crowded = len(fits) > _MOST_ACROSS
    names = [str(fit.degree or fit.name) if is_crowded else name_of(fit, say) for fit in fits]
    labels = [f"{name}\n({fit.parameters})" for name, fit in zip(names, fits, strict=True)]
    ax.set_xticks(range(len(fits)), labels)
    ax.set(xlabel=say("capacity.axis"), ylabel=say("capacity.share"), xlim=(-0.5, len(fits) - 0.5))
    ax.set_ylim(0, max(1, 1.1 * ax.get_ylim()[1]))
