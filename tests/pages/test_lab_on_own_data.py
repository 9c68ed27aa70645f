"""The lab on a teacher's own data, which is seldom as tidy as a truth table."""

import random
from itertools import combinations
from pathlib import Path

import pytest

import separability as sep
from tests.pages.test_lab import BOXES, SLIDERS, embedded, goes_to, status

FRUIT = Path(__file__).parents[2] / "examples/fruit.csv"
APPLE, MEASURED, PRECISE, NARROW = "own1", "own2", "own3", "own4"


@pytest.fixture(scope="module")
def lab_page(tmp_path_factory):
    rng = random.Random(3)
    people = [[round(rng.uniform(1.5, 1.97), 2), rng.randint(45, 104)] for _ in range(40)]
    floats = [[rng.random(), rng.random()] for _ in range(9)]
    return sep.lab(
        sep.read_dataset(FRUIT).against_rest("apple"),
        sep.Points(people, [kilos > 110 * metres - 118 for metres, kilos in people]),
        sep.Points(floats, [k % 2 for k in range(9)]),
        sep.Points([[0, 0], [2, 2], [1, "1.0000001"]], [1, 1, 0]),
        path=tmp_path_factory.mktemp("own") / "lab.html",
    )


@pytest.fixture
def lab(lab_page):
    return lab_page.path


def test_training_gives_the_true_reason_for_not_converging(browser, lab):
    for key, problem in embedded(lab)["problems"].items():
        for run in problem["runs"].values():
            assert ("not linearly separable" in run["ending"]) == (not problem["solution"]), key
            assert "slow" not in run["ending"] or problem["solution"]
    browser.open(lab, f"problem={APPLE}&tab=training&step=999")
    assert "no rule can converge" in status(browser)
    goes_to(browser, f"problem={NARROW}&tab=training&rule=perceptron&step=999")
    assert "A solution exists" in status(browser)


def test_no_number_is_cut(browser, lab):
    cut = """e.scrollWidth > e.clientWidth
        && e.closest('td, .control').querySelector('.in-full').textContent !== e.value"""
    browser.open(lab, f"problem={APPLE}&tab=proof&rows=17628312_0_0_0_0_0_0_999999999_0_0")
    assert not any(browser.each(".stepper input", "e.scrollWidth > e.clientWidth"))
    assert not browser.clipped()
    goes_to(browser, f"problem={PRECISE}&tab=proof")
    browser.button("Show a solution")
    assert max(map(len, browser.each(".stepper input", "e.value"))) > 20
    assert not any(browser.each(".stepper input", cut)) and not browser.clipped()
    goes_to(browser, f"problem={NARROW}&w=123456789_-1234567.8_0.12345678901234567890")
    assert not any(browser.each(BOXES, cut)) and not browser.clipped()


@pytest.mark.parametrize("tab", ["weights", "features", "hidden"])
def test_a_slider_stays_under_the_finger(browser, lab, tab):
    browser.open(lab, f"problem={MEASURED}&tab={tab}")
    for k in range(3):
        browser.centre(SLIDERS, k)
        places = browser.js(
            f"""Array.from({{length: 21}}, (_, n) => {{
            const slider = document.querySelectorAll({SLIDERS!r})[{k}];
            slider.value = Math.round(n / 20 * slider.max);
            slider.dispatchEvent(new Event("input"));
            return JSON.stringify([slider.getBoundingClientRect(), slider.max]) }})"""
        )
        assert len(set(places)) == 1


@pytest.mark.parametrize("key", [MEASURED, NARROW])
def test_a_slider_moved_there_and_back_keeps_the_solution(browser, lab, key):
    browser.open(lab, f"problem={key}")
    browser.button("Show the verdict")
    browser.button("Use a solution")
    before = browser.each(BOXES, "e.value")
    for k in range(3):
        start = browser.each(SLIDERS, "+e.value")[k]
        browser.js(
            f"""[3, 11, 4, 17, 18, 19, {start}].map((position) => {{
            const slider = document.querySelectorAll({SLIDERS!r})[{k}];
            slider.value = position;
            return slider.dispatchEvent(new Event("input")) }})"""
        )
        assert browser.each(BOXES, "e.value") == before and "Solved" in status(browser)


@pytest.mark.parametrize("tab", ["weights", "features&features=0", "hidden"])
def test_the_failing_points_that_the_status_names_are_numbered(browser, lab, tab):
    browser.open(lab, f"problem={MEASURED}&tab={tab}")
    spoken = status(browser).split("Failing: ")[1].removesuffix(", etc.").split(", ")
    box = "(({x, y, width, height}) => [x, y + 2, x + width, y + height - 2])(c.getBBox())"
    each = f"[...e.querySelectorAll('.callout')].map((c) => [c.textContent, {box}])"
    pictures = browser.each(".picture svg:has(.point)", each)
    assert len(pictures) == (1 if tab == "weights" else 2)
    for callouts in pictures:
        assert [name for name, _ in callouts] == spoken
        for (_, a), (_, b) in combinations(callouts, 2):
            assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


def test_the_row_being_corrected_is_numbered(browser, lab):
    browser.open(lab, f"problem={MEASURED}&tab=training&step=2")
    [name] = browser.each(".callout")
    assert f"Row {name} needs" in status(browser)


def test_hints_follow_the_student_to_the_proof_and_back(browser, lab):
    browser.open(lab, f"problem={APPLE}")
    for text in [*["Give me a hint"] * 3, "Show the verdict"]:
        browser.button(text)
    hints, verdict = browser.each(".answer")
    assert "Proof" in hints
    browser.button("Proof")
    assert browser.each(".answer")[0] == hints
    problem = embedded(lab)["problems"][APPLE]
    assert browser.each(".callout") == [problem["rows"][k][0] for k in problem["close"]]
    browser.button("One neuron")
    assert browser.each(".answer") == [hints, verdict]
    goes_to(browser, f"problem={MEASURED}")
    assert browser.each(".answer") == ["", ""]


def goes_back(browser):
    browser.js("new Promise((done) => { onhashchange = () => done(1); history.back() })")


def test_work_outlasts_a_change_of_problem_and_back_undoes_it(browser, lab):
    browser.open(lab, f"problem={MEASURED}")
    browser.type(BOXES, 0, "7")
    mine = browser.each(BOXES, "e.value")
    browser.focus("select")
    browser.press("ArrowDown")
    assert browser.each(BOXES, "e.value") != mine
    browser.type(BOXES, 0, "8")
    goes_back(browser)
    assert browser.each("select", "e.value") == [MEASURED]
    assert browser.each(BOXES, "e.value") == mine
    browser.focus("select")
    browser.press("ArrowDown")
    assert browser.each(BOXES, "e.value")[0] == "8"


@pytest.mark.parametrize(
    "state, text",
    [
        ("tab=proof&rows=1_2_0_0", "Start again"),
        ("tab=proof&rows=1_2_0_0", "000"),
        ("tab=features&v=1_2_3", "Show a solution"),
        ("tab=hidden&h1=1_2_3", "Show a solution"),
    ],
)
def test_back_undoes_whatever_replaces_work(browser, lab, state, text):
    browser.open(lab, f"problem=0110&{state}")
    mine = browser.each("[type=text]", "e.checkVisibility() && e.value")
    browser.button(text)
    assert browser.each("[type=text]", "e.checkVisibility() && e.value") != mine
    goes_back(browser)
    assert browser.each("[type=text]", "e.checkVisibility() && e.value") == mine


def test_the_problem_changes_inside_a_notebook(chromium, lab_page, here):
    (here / "notebook.html").write_text(f"<meta charset=utf-8>{lab_page._repr_html_()}", "utf-8")
    chromium.open(here / "notebook.html")
    frame = chromium.page.frames[1]
    frame.select_option("select", "0110")
    assert "XOR" in frame.inner_text("h2") and not frame.evaluate("window.trouble")
    assert "problem=0110" in frame.evaluate("location.hash")
