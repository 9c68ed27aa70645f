"""The lab's tabs on degree and on backpropagation, against `compare`."""

import json

import numpy as np
import pytest

import separability as sep
from separability.laboratory.capacity import fits
from tests.pages.test_lab import embedded, goes_to, status

SHAPES = ["moons", "circles", "spirals", "blobs", "checkerboard"]
SCRUBBER = ".scrubber input"


def far_moons():
    """Far from the origin, and with inputs of very different sizes."""
    moons = sep.sample("moons", 40)
    return sep.Points(moons.matrix.floats() * [1, 1e-6] + [2e6, 0], moons.fires)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    one_class = sep.Points([[0, 1], [2, 3]], [0, 0])
    huge = sep.Points([[0, 0], ["1e400", 1], [1, 5]], [0, 1, 1])
    path = tmp_path_factory.mktemp("fits") / "lab.html"
    return sep.lab(far_moons(), one_class, huge, path=path).path


def drawn(browser, picture, fires):
    """Each row's place in a picture, and whether it is shaded, marked and drawn as a triangle."""
    each = """[...e.querySelectorAll('.cloud')].map((cloud) =>
        [...cloud.getAttribute('d').matchAll(/M(\\S+) ([^m]+)m([^M]+)/g)].map(([, x, y, shape]) =>
        [+x, +y, +e.querySelector('.fires').isPointInFill(new DOMPoint(x, y)),
         +/l/.test(shape)]))"""
    silent, firing, marked = browser.each("svg:has(.cloud)", each)[picture]
    rows = np.zeros((len(fires), 4))
    rows[~fires], rows[fires] = silent, firing
    return rows[:, :2], rows[:, 2] == 1, [mark[:2] for mark in marked], rows[:, 3] == 1


def counts(found, fit):
    return (
        f"Training errors: {fit.train_errors} of {len(found.train)}\n"
        f"Held-out errors: {fit.test_errors} of {len(found.test)}"
    )


def test_the_default_page_is_small_and_has_the_shapes(here):
    page = sep.lab()
    assert page.path.stat().st_size < 2 * 10**6
    assert [key for key, _, group in embedded(page.path)["listed"] if group == "shapes"] == SHAPES


def test_the_fits_repeat_and_are_remembered_by_their_rows():
    moons = far_moons()
    assert json.dumps(fits.__wrapped__(moons)) == json.dumps(fits(moons))
    assert fits(far_moons()) is fits(moons)
    assert fits(sep.Points(moons.matrix, ~moons.fires)) != fits(moons)


@pytest.mark.parametrize("key", ["moons", "own1"])
def test_each_degree_is_the_librarys(browser, lab, key):
    problem = far_moons() if key == "own1" else sep.sample(key)
    found = sep.compare(problem, degrees=range(1, 10))
    browser.open(lab, f"problem={key}&tab=degree")
    browser.focus(SCRUBBER)
    for fit in found.fits:
        assert f"Degree {fit.degree}, with {fit.parameters} weights" in status(browser)
        assert counts(found, fit) in status(browser)
        assert ("proved that no" in status(browser)) == (not fit.separable)
        fires = fit.predict(problem.matrix.floats()).astype(bool)
        places, shaded, marked, held_out = drawn(browser, 0, problem.fires)
        assert np.flatnonzero(held_out).tolist() == found.test_rows
        assert marked == places[fires != problem.fires].tolist()
        # A boundary of high degree may pass within a pixel of a few rows.
        assert (shaded != fires).sum() <= fit.degree // 3
        browser.press("ArrowRight")


@pytest.mark.parametrize("key, width", [("circles", 2), ("spirals", 8), ("own1", 8)])
def test_each_epoch_is_the_librarys(browser, lab, key, width):
    problem = far_moons() if key == "own1" else sep.sample(key)
    found = sep.compare(problem, hidden=[width])
    [fit], X = found.fits, problem.matrix.floats()
    browser.open(lab)
    for mlp in fit.run[::-9]:
        goes_to(browser, f"problem={key}&tab=backprop&width={width}&epoch={mlp.steps}")
        assert f"Network 2-{width}-1, epoch {mlp.steps}\n" in status(browser)
        assert mlp is not fit.model or counts(found, fit) in status(browser)
        hidden, sums = mlp.activations(X)
        fires, is_clear = sums[:, 0] > 0, abs(sums[:, 0]) > 0.1 * sums.std()
        for picture in (0, 1):
            places, shaded, marked, _ = drawn(browser, picture, problem.fires)
            assert marked == places[fires != problem.fires].tolist()
            assert (shaded == fires)[is_clear].all()
        if width == 2:
            assert np.median(abs(places - ([178, 142] + hidden * [100, -100]))) < 0.1


def after_frames(browser, count):
    for _ in range(count):
        browser.js("new Promise((done) => requestAnimationFrame(done))")
    return browser.each(".curve", "e.getAttribute('d')"), browser.each(SCRUBBER, "+e.value")[0]


def test_a_run_is_played_paused_and_scrubbed_by_keyboard(browser, lab):
    browser.open(lab, "problem=moons&tab=backprop")
    start = after_frames(browser, 1)
    browser.focus("#backprop")
    browser.press(*["Tab"] * 4, "Enter")  # past the three widths
    assert browser.each(".play") == ["Pause"] and after_frames(browser, 5) != start
    browser.press("Enter")
    assert browser.each(".play") == ["Play"]
    assert after_frames(browser, 1) == after_frames(browser, 5)
    browser.press("Enter", "Tab", "End")
    assert browser.each(".play") == ["Play"] and "2-3-1, epoch 2000" in status(browser)
    browser.button("8")
    assert "2-8-1, epoch 2000" in status(browser)
    browser.button("Play")
    assert "epoch 2000" not in status(browser)
    browser.button("Degree")
    browser.js("new Promise((done) => requestAnimationFrame(done))")
    browser.button("Backpropagation")
    assert browser.each(".play") == ["Play"]


def test_a_run_stops_at_its_end(browser, lab):
    browser.open(lab, "problem=0110&tab=backprop&width=2&epoch=1999")
    browser.button("Play")
    while browser.each(".play") == ["Pause"]:
        after_frames(browser, 1)
    assert status(browser) == "Network 2-2-1, epoch 2000\nTraining errors: 0 of 4"


@pytest.mark.parametrize("tab", ["degree", "backprop"])
def test_a_problem_without_fits_says_why_and_leads_on(browser, lab, tab):
    browser.open(lab)
    for key, why in [("0111", "no fits"), ("own2", "two classes"), ("own3", "ordinary size")]:
        goes_to(browser, f"problem={key}&tab={tab}")
        assert why in browser.each("section")[0]
    browser.button("Moons")
    assert "Held-out errors" in status(browser)
