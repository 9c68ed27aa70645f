"""Figures and frames of training show each boundary, or say why they cannot."""

import random

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

import separability as sep
from separability.figures import runs
from separability.locales import language
from separability.reports.frames.network import network_frames
from separability.reports.frames.neuron import neuron_frames
from separability.reports.voice import Voice

ENGLISH = language("en")


def frames_of(trace):
    return [frame.axes[0] for frame in neuron_frames(trace, Voice(ENGLISH, trace.convention))]


def lines(ax):
    return {line.get_label(): line.get_xydata() for line in ax.lines if len(line.get_xydata())}


def test_the_and_animation_shows_every_line_that_exists():
    frames = frames_of(sep.perceptron("and", order="table"))
    assert ["boundary" in lines(ax) for ax in frames] == [False] * 2 + [True] * 10
    assert frames[0].get_title() == "No line: both weights are 0.\nThe neuron fires everywhere."
    assert frames[1].get_title().endswith("fires nowhere.")
    assert len({(ax.get_xlim(), ax.get_ylim()) for ax in frames}) == 1


@pytest.mark.parametrize("seed", range(6))
def test_a_frame_has_its_line_or_an_arrow_toward_it(seed):
    rng = random.Random(seed)
    w = np.array([rng.choice([-2, -1, 1, 2]), rng.randint(-2, 2)])
    b = rng.choice([-1, 1]) * (40 if seed % 2 else 2)
    ax = frames_of(sep.perceptron("xor", weights=w.tolist(), bias=b, max_steps=1))[0]
    if seed % 2:
        (arrow,) = ax.texts
        assert "out of view" in ax.get_title() and "boundary" not in lines(ax)
        assert np.subtract(arrow.xy, arrow.xyann) @ w * b < 0
    else:
        assert lines(ax)["boundary"] @ w + b == pytest.approx([0, 0], abs=1e-9)


def test_a_sum_in_the_dead_zone_is_not_shown_as_firing():
    ax = frames_of(sep.perceptron("and", dead_zone=0.2, max_steps=1))[0]
    assert "neither class" in ax.get_title() and not ax.patches


def test_a_run_from_zero_weights_shows_the_first_line_that_it_has():
    drawn = lines(sep.plot(sep.perceptron("and", order="table")).axes[0])
    assert drawn["first line, after step 2"].sum(axis=1) == pytest.approx([0, 0])
    assert any(
        name.startswith("first line") for name in lines(sep.plot("and", kind="training").axes[0])
    )


def test_the_legend_accounts_for_lines_that_cannot_be_drawn():
    far = sep.plot(sep.perceptron("and", weights=[1, 1], bias=-30))
    assert "first line: out of view" in far.axes[0].get_legend_handles_labels()[1]
    none = sep.plot(sep.hebb("xor"))
    assert "last line: none, as both weights are 0" in none.axes[0].get_legend_handles_labels()[1]


def test_each_frame_of_backpropagation_states_its_network_and_errors():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    found = sep.backprop(2, X, y, loss="cross-entropy", activation="relu", epochs=60)
    frames = list(network_frames(found, ENGLISH))
    assert 15 < len(frames) <= 30 and frames[-1].texts[0].get_text() == "Epoch 60 of 60"
    for frame, network in ((frames[0], found.start), (frames[-1], found.network)):
        about, wrong = frame.texts[1].get_text(), (network.predict(X) != y).sum()
        assert "2-2-1" in about and "ReLU" in about and f"{wrong} of 4" in about
    assert frames[-1].axes[1].lines[1].get_ydata().tolist() == found.errors


def test_a_frame_with_no_boundary_says_so():
    start = next(network_frames(sep.backprop(2, "xor", epochs=1), ENGLISH))
    assert start.axes[0].get_title() == "No boundary in view:\nthe output fires nowhere here."


def test_the_command_animates_a_short_run_step_by_step(run):
    short = "train", "xor", "--rule", "backprop", "--epochs", 1, "--order", "11", "01"
    run(*short, "--animate", "run.gif")
    with Image.open("run.gif") as gif:
        assert (gif.size, gif.n_frames) == ((1280, 720), 3)
    run(*short, "--animate", "run.pdf", "--lang", "es")
    assert "Paso 2 de 2: fila 01" in PdfReader("run.pdf").pages[-1].extract_text()


def test_a_run_that_has_no_boundary_to_draw_is_refused():
    with pytest.raises(sep.InputError, match="two classes"):
        sep.animate(sep.backprop("y = x1 + x2", [[1, 2]], [7]))
    with pytest.raises(sep.InputError, match="two inputs"):
        sep.animate(sep.backprop(2, "parity-3", epochs=1))


def test_a_networks_learning_curve_states_its_architecture_and_errors():
    for found, errors in (sep.backprop(3, "xor", epochs=2), 2), (sep.train_mlp("xor", hidden=3), 0):
        title = runs.progress(found, ENGLISH).axes[0].get_title()
        assert "2-3-1" in title and f"{errors} of 4" in title
