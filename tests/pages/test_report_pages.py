"""Reports and sheets in real browsers."""

import io
import random

import pytest
from PIL import Image

import separability as sep

SLIDERS, BOXES = ".control [type=range]", ".control [type=text]"
A4 = 718  # pixels between a browser's margins


def saved(here, report):
    report.save(here / "page.html")
    return here / "page.html"


@pytest.mark.parametrize(
    "table, tie", [("0110", "wrong"), ("0111", "fires"), ("11000100", "silent")]
)
def test_the_sliders_by_keyboard(browser, here, table, tie):
    browser.open(
        saved(here, sep.explain(table, convention=sep.Convention(tie), sections="sliders"))
    )
    alone = ["-" * row + out + "-" * (len(table) - row - 1) for row, out in enumerate(table)]
    lines = set()
    for k in range(12):
        browser.focus(SLIDERS, k % 3)
        browser.press(*["ArrowLeft"] * (1 + k % 4))
        *weights, threshold = browser.each(BOXES, "e.value")
        wanted = [sep.verify(row, sep.Neuron(weights, threshold, tie)) for row in alone]
        assert browser.each(".live tbody tr", "e.className === 'holds'") == wanted
        assert browser.each("[role=status]")[0].startswith(f"{sum(wanted)} of {len(table)} hold")
        lines.add(str(browser.each(".boundary", "e.getAttribute('points')")))
    assert len(lines) > 3


def test_going_back_leaves_sliders_and_values_in_step(browser, here):
    browser.open(saved(here, sep.explain("or", sections="sliders")))
    browser.focus(SLIDERS, 2)
    browser.press(*["ArrowLeft"] * 5)
    (here / "other.html").write_text("elsewhere")
    browser.visit((here / "other.html").as_uri(), 360)
    browser.back()
    position, value = (browser.each(inputs, "+e.value")[2] for inputs in (SLIDERS, BOXES))
    assert value == pytest.approx(position / 10 - 6)


def test_full_precision_floats_get_sliders_and_too_many_rows_get_a_reason(browser, here):
    rng = random.Random(0)
    X = [[rng.random(), rng.random()] for _ in range(400)]
    for size, sliders in ((20, 3), (400, 0)):
        points = sep.Points(X[:size], [a > b for a, b in X[:size]], inputs=["<img>", "</script>"])
        browser.open(saved(here, sep.explain(points, sections="sliders")))
        assert len(browser.each(SLIDERS)) == sliders and not browser.each("img")
        assert ("up to 300 rows" in browser.each("article")[0]) == (not sliders)


def test_a_neuron_that_always_ties_and_fires_shades_everything(browser, here):
    report = sep.explain("or", convention=sep.Convention("fires"), sections="sliders")
    browser.open(saved(here, report))
    for k in range(3):
        browser.type(BOXES, k, "0")
    assert browser.each(".fires", "e.getBBox().width * e.getBBox().height") == [260 * 260]


def test_points_stay_black_and_white_in_forced_dark_mode(chromium, here):
    chromium.protocol.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    chromium.page.emulate_media(color_scheme="dark", forced_colors="active")
    chromium.open(saved(here, sep.explain("or", sections="sliders")))
    silent, firing = (tuple(chromium.centre(".dot", k)) for k in (0, 1))
    image = Image.open(io.BytesIO(chromium.page.screenshot())).convert("L")
    chromium.protocol.send("Emulation.setAutoDarkModeOverride", {})
    chromium.page.emulate_media(color_scheme="light", forced_colors="none")
    beside = (firing[0] - 20, firing[1])
    assert image.getpixel(firing) < 30 and min(map(image.getpixel, (silent, beside))) > 200


@pytest.fixture(scope="module")
def documents(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("documents"), random.Random(2)
    X = [[round(rng.uniform(-9e4, 9e4), 3) for _ in range(8)] for _ in range(30)]
    sep.explain("01101001", lang="es").save(folder / "parity.html")
    sep.explain("majority-5").save(folder / "majority.html")
    sep.explain(sep.Points(X, [x[0] > x[1] for x in X]), lang="es").save(folder / "points.html")
    long = ["height in metres, without shoes", "weight in kilograms, before lunch"]
    sep.explain(sep.Points([[1, 2], [3, 5], [4, 1]], [0, 1, 1], inputs=long)).save(
        folder / "a.html"
    )
    sep.adaline("00010111").save(folder / "adaline.html", "es")
    sep.backprop(3, "01101001").save(folder / "backprop.html")
    sep.exercises(1, folder / "set", inputs=4, lang="es")
    return sorted(folder.rglob("*.html"))


@pytest.mark.parametrize("width", [360, 390, 600, A4])
def test_no_table_is_clipped(browser, documents, width):
    for path in documents:
        browser.open(path, width=width)
        assert not browser.clipped(), path.name
