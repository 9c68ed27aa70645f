import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

import separability as sep
from separability.figures.picture import render
from separability.figures.plot import FIGURES


def drawn(figure, label):
    return next(a for a in figure.axes[0].get_children() if a.get_label() == label)


def test_the_line_and_the_shading_are_the_neurons():
    figure = sep.plot("and")
    assert drawn(figure, "boundary").get_xydata().sum(axis=1) == pytest.approx([1.5, 1.5])
    assert drawn(figure, "fires here").get_xy().sum(axis=1).min() == pytest.approx(1.5)


def test_the_shared_point():
    assert drawn(sep.plot("xor", lang="es"), "punto común").get_offsets().tolist() == [[0.5, 0.5]]


def test_the_first_line_is_dashed_and_the_last_solid():
    figure = sep.plot(sep.perceptron("and", weights=[-1, 1], bias=0.1))
    assert [drawn(figure, f"{end} line").get_linestyle() for end in ("first", "last")] == [
        "--",
        "-",
    ]


@pytest.mark.parametrize("kind", FIGURES)
def test_every_kind_draws_the_same_bytes_twice(kind):
    problem = "and" if kind == "margin" else "xor"
    first, second = (render(sep.plot(problem, kind=kind), "svg") for _ in range(2))
    assert first == second and first.count(b"<path") > 10


@pytest.mark.parametrize(
    "problem",
    [
        "1", "not", "0000", "xxxx", "11000100", "10000010", "majority-5", "parity-5",
        sep.Points([1, 2, 3], [0, 1, 0]),
        sep.Points([[1, 1], [1, 1]], [0, 1]),
        sep.Points([[10**400, 0], [0, 1]], [0, 1]),
        sep.Points(np.eye(3), [0, 1, 1], inputs=["$x^{", "\\frac", "_a"]),
    ],
    ids=range(12),
)  # fmt: skip
def test_any_problem_has_a_figure(problem):
    assert render(sep.plot(problem), "png", dpi=40).startswith(b"\x89PNG")


def test_the_callers_axes_are_used():
    ax = Figure().add_subplot()
    assert sep.plot("or", ax=ax) is ax.figure and ax.lines
    with pytest.raises(sep.InputError, match="two inputs"):
        sep.plot("majority-5", kind="training")


def test_the_animation_has_a_frame_for_each_step(here):
    trace = sep.delta_rule("1100", weights=[0.2, -0.5], threshold=0.1)
    sep.animate(trace, "line.gif")
    with Image.open("line.gif") as gif:
        assert gif.n_frames == 1 + trace.corrections
