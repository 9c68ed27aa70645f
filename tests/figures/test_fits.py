"""A figure of a fit says what was fitted and how well, and hides no point."""

from functools import cache

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb

import separability as sep
from separability.figures import canvas, gallery
from separability.figures.picture import render

OF_NETWORKS = ["network", "lines", "regions", "hidden"]
TRIANGLE = "a = step(x2); b = step(2 x1 - x2); c = step(8 - 2 x1 - x2); y = step(a + b + c - 2.5)"
ON_A_LINE = sep.Points([-1, 1, 3], [1, 0, 1])


def drawn(ax, label):
    return next(a for a in ax.get_children() if a.get_label() == label)


@cache
def pixels(figure):
    (screen := FigureCanvasAgg(figure)).draw()
    return np.asarray(screen.buffer_rgba())


def colour_at(ax, point, right=0):
    """The colour that is drawn at a point of the axes, or so many pixels to its right."""
    image, (column, height) = pixels(ax.figure), ax.transData.transform(point)
    return image[-int(height) - 1, int(column) + right, :3] / 255


def is_shaded(ax, point):
    return np.allclose(colour_at(ax, point), to_rgb(canvas.PALE_BLUE), atol=0.02)


@pytest.mark.parametrize("kind", OF_NETWORKS)
def test_a_network_states_its_architecture_and_its_errors(kind):
    network = sep.Network.parse("a = step(x1); b = step(x2); y = step(a + b - 1.5)")
    X = (rng := np.random.default_rng(0)).normal(size=(40, 2))
    y = rng.random(40) < 0.5
    wrong = np.sum((X > 0).all(axis=1) != y)
    (ax,) = sep.plot(X, y, network=network, kind=kind).axes
    assert ax.get_title() == f"2-2-1 network (step): {wrong} of 40 misclassified"
    assert kind == "network" or len(drawn(ax, "misclassified").get_offsets()) == wrong


def test_other_fits_state_theirs():
    def title(*given, **options):
        return sep.plot(*given, **options).axes[0].get_title()

    assert title("xor", kind="curve") == "Polynomial of degree 2: 0 of 4 misclassified"
    assert title("and", kind="margin") == "One neuron: 0 of 4 misclassified"
    assert title(sep.fewest_errors("xor"), lang="es").endswith("falla en 1 de 4")
    skipping = "h = step(x1 + x2 - 1.5); y = step(x1 + x2 - 2 h - 0.5)"
    assert title("xor", network=skipping).startswith("2-1-1 network (step, skip connections)")


@pytest.mark.parametrize("kind", OF_NETWORKS)
def test_every_kind_shows_one_network(kind):
    def is_of(network, **options):
        given = sep.plot("xor", kind=kind, network=network)
        return render(sep.plot("xor", kind=kind, **options), "svg") == render(given, "svg")

    trained = sep.train_mlp("xor", hidden=[3, 2], seed=1, confidence=0.95).network
    assert is_of(sep.smallest_network("xor").network)
    assert is_of(trained, hidden=[3, 2], seed=1)


def test_the_command_trains_the_same_network(run, here):
    run("plot", "xor", "--hidden", "3", "--hidden", "2", "--seed", "1", "-o", "a.svg")
    assert (here / "a.svg").read_bytes() == render(sep.plot("xor", hidden=[3, 2], seed=1), "svg")
    assert (here / "a.svg").read_bytes() != render(sep.plot("xor", hidden=[3, 2]), "svg")


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"hidden": 2, "kind": "curve"}, "does not apply"),
        ({"hidden": 2, "network": TRIANGLE}, "no network"),
        ({"hidden": 4, "kind": "hidden"}, "--hidden 2"),
        ({"hidden": 0}, "hidden layer"),
    ],
)
def test_hidden_layers_that_cannot_be_drawn_are_refused(options, advice):
    with pytest.raises(sep.InputError, match=advice):
        sep.plot("xor", **options)


@pytest.mark.parametrize("gap", [0, 1e-4])
def test_points_that_coincide_show_both_classes(gap):
    X = [[0, 0], [2, 0], [1, 1], [1, 1 + gap]]
    (ax,) = sep.plot(X, [0, 0, 1, 0], network=sep.Neuron([0, 1], -5), kind="regions").axes
    assert drawn(ax, "classes overlap here").get_xydata().tolist() == [[1, 1]]
    assert colour_at(ax, (1, 1), -3).max() < 0.1 and colour_at(ax, (1, 1), 3).min() > 0.9
    assert "classes overlap here" not in sep.plot("xor").axes[0].get_legend_handles_labels()[1]


def test_saturated_units_pile_up_rows_that_are_counted():
    X = [[k, 1] for k in range(1, 21)] + [[-1, -1]]
    network = "a = tanh(9 x1); b = tanh(9 x2); y = sigmoid(a + b)"
    (ax,) = sep.plot(X, [1] * 14 + [0] * 7, network=network, kind="hidden").axes
    assert [text.get_text() for text in ax.texts] == ["● ×14   ○ ×6"]


@pytest.mark.parametrize("count", [4, 6, 7, 12])
def test_each_hidden_line_has_a_colour_of_its_own(count):
    turns = np.linspace(0, 3, count)
    weights = [[np.cos(turns), np.sin(turns)], np.ones((count, 1))]
    network = sep.Network.from_layers(weights, [np.full(count, -0.1), [0]], "tanh")
    (ax,) = sep.plot("xor", network=network, kind="lines").axes
    colours = [drawn(ax, canvas.caption(f"h{k + 1}")).get_color() for k in range(count)]
    rgb = np.array([to_rgb(colour) for colour in (*colours, canvas.ORANGE)])
    assert np.linalg.norm(rgb[:, None] - rgb, axis=2)[np.triu_indices(count + 1, 1)].min() > 0.15


def test_the_exercise_a_region_needs_no_data(run, here):
    (ax,) = (figure := sep.plot(network=TRIANGLE, kind="regions")).axes
    assert all(ax.viewLim.fully_contains(*corner) for corner in [(0, 0), (4, 0), (2, 4)])
    assert all(is_shaded(ax, inside) for inside in [(2, 1), (0.6, 0.3), (3.4, 0.3), (2, 3.3)])
    assert not any(is_shaded(ax, outside) for outside in [(2, -0.5), (0, 2), (4, 2), (2, 4.8)])
    assert figure.axes[0].get_title() == "2-3-1 network (step)"
    run("plot", "--network", TRIANGLE, "--kind", "regions", "-o", "a.svg")
    assert (here / "a.svg").read_bytes() == render(
        sep.plot(network=TRIANGLE, kind="regions"), "svg"
    )


@pytest.mark.parametrize(
    ("network", "inside", "outside"),
    [
        ("a = step(x2 - 99); b = step(x2 - 101); y = step(a - b - 0.5)", (0, 100), (0, 98.7)),
        ("a = step(x1 - 50); b = step(x1 - 60); y = step(a - b - 0.5)", (55, 0.5), (61, 0.5)),
        ("y = step(x1 - x2 - 20)", (13, -13), (7, -7)),
    ],
    ids=["parallel", "one input", "one neuron"],
)  # fmt: skip
def test_lines_that_never_cross_are_in_view(network, inside, outside):
    (ax,) = sep.plot(network=network, kind="regions").axes
    assert is_shaded(ax, inside) and not is_shaded(ax, outside)


def test_a_threshold_on_the_number_line():
    result = sep.solve([1, 2, 6, 7], [1, 1, 0, 0])
    (ax,) = sep.plot(result).axes
    at = float(result.threshold / result.weights[0])
    assert drawn(ax, "threshold").get_xdata() == pytest.approx([at, at])
    assert is_shaded(ax, (1, 0.5)) and not is_shaded(ax, (7, 0.5))
    assert gallery.verdict_caption(result.problem, result.neuron) == "number_line"


def test_a_proof_on_the_number_line():
    (ax,) = sep.plot(ON_A_LINE).axes
    assert drawn(ax, "rows of the proof").get_offsets()[:, 0].tolist() == [-1, 1, 3]
    assert drawn(ax, "shared point").get_offsets()[0, 0] == 1
    assert gallery.verdict_caption(ON_A_LINE, sep.solve(ON_A_LINE).proof) == "number_line"


def test_one_input_is_lifted_and_brought_back():
    before, after, back = sep.plot(sep.lift(ON_A_LINE, degree=2)).axes
    assert drawn(before, "output 1").get_offsets().tolist() == [[-1, 0], [3, 0]]
    assert drawn(after, "output 1").get_offsets().tolist() == [[-1, 1], [3, 9]]
    assert [is_shaded(back, (x, 0.6)) for x in (-1, 1, 3)] == [True, False, True]


def test_the_plane_of_xors_lift_is_large():
    figure = sep.plot(sep.lift("xor", "x1, x2, x1*x2"))
    figure.draw_without_rendering()
    before, after, _ = figure.axes
    u, v = after.transData.transform(drawn(after, "boundary plane").get_paths()[0].vertices).T
    area = abs(u @ np.roll(v, 1) - v @ np.roll(u, 1)) / 2
    assert after.bbox.width > 1.4 * before.bbox.width and area > 0.15 * before.bbox.width**2


@pytest.mark.parametrize(
    ("features", "name"),
    [({"degree": 3}, "degree 3"), ({"kernel": "rbf", "gamma": 2}, "gamma = 2")],
)
def test_many_features_are_drawn_back_in_the_inputs(features, name):
    circles = sep.sample("circles", 40)
    figure = sep.plot(sep.lift(circles, **features))
    assert figure.get_suptitle().endswith(f"{name}: 0 of 40 misclassified")
    classes = [drawn(back := figure.axes[-1], f"output {side}") for side in (0, 1)]
    for points in classes:
        points.set_visible(False)
    for side, points in enumerate(classes):  # the boundary's own line may cover a few
        assert np.mean([is_shaded(back, at) == side for at in points.get_offsets()]) >= 0.8


def test_features_that_are_not_enough_show_the_best_neuron():
    X = [[0, 0], [0, 0], [1, 0], [0, 1], [1, 1], [2, 1]]
    figure = sep.plot(sep.lift(sep.Points(X, [0, 1, 1, 1, 0, 1]), degree=2))
    assert figure.get_suptitle().splitlines() == [
        "One neuron, degree 2: 1 of 6 misclassified",
        "Not separable: no neuron has fewer errors",
    ]
    assert drawn(figure.axes[-1], "misclassified").get_offsets().tolist() == [[0, 0]]


def test_a_verdict_with_no_bias_is_drawn_as_that():
    (ax,) = sep.plot(sep.solve(ON_A_LINE, intercept=False)).axes
    assert "origin" in ax.get_legend_handles_labels()[1]
    back = sep.plot(sep.solve(sep.lift(ON_A_LINE, degree=2), intercept=False)).axes[-1]
    assert is_shaded(back, (-0.2, 0.6)) and not is_shaded(back, (0.2, 0.6))
