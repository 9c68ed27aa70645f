"""The lab in real browsers, against the library."""

import io
import json
import random
import re
from fractions import Fraction
from itertools import product

import pytest
import sympy
from pypdf import PdfReader

import separability as sep

TABS = ["weights", "proof", "features", "hidden", "training", "degree", "backprop"]
CONVENTIONS = [
    sep.Convention(tie, bias, bipolar)
    for tie, bias, bipolar in product(["wrong", "fires", "silent"], [False, True], [False, True])
]
SLIDERS, BOXES = ".control [type=range]", ".control [type=text]"


def clouds():
    """Separable points at the scales that people bring, and then some awkward ones."""
    rng, found = random.Random(5), []
    scales = [
        [(1.5, 0.4), (45, 55)],
        [(20, 45), (18e3, 4e4)],
        [(2000, 24), (0, 1e-6)],
        [(0, 1)] * 3,
    ]
    for scale in scales:
        unit = [[rng.random() for _ in scale] for _ in range(40)]
        unit = [u for u in unit if abs(u[0] - u[-1]) > 0.04][:20]
        X = [[low + v * span for v, (low, span) in zip(u, scale, strict=True)] for u in unit]
        found.append(sep.Points(X, [u[0] > u[-1] for u in unit]))
    thin = sep.Points([[0, 0], [2, 2], [1, "1.000000000000000000001"]], [1, 1, 0])
    ring = [[x, y] for x in range(-2, 3) for y in range(-2, 3)]
    names = ['"><img src=x>', "</script><b>"]
    far = [[x + 50, y + 170] for x, y in ring]
    rings = sep.Points(far, [x * x + y * y < 3 for x, y in ring], inputs=names)
    constant = sep.Points([[1, 0, 0], [1, 0, 1], [1, 1, 0], [1, 1, 1]], [0, 0, 0, 1])
    return [*found, thin, rings, constant]


@pytest.fixture(scope="module")
def labs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("labs")

    def made(convention=CONVENTIONS[0], lang="en"):
        path = folder / f"{CONVENTIONS.index(convention)}{lang}.html"
        if not path.exists():
            sep.lab(*clouds(), path=path, lang=lang, convention=convention)
        return path

    return made


def embedded(path):
    return json.loads(re.search('id="embedded">(.*?)</script>', path.read_text("utf-8"))[1])


def goes_to(browser, state):
    browser.js(
        f"new Promise((done) => {{ onhashchange = () => done(1); location.hash = '{state}' }})"
    )


def status(browser):
    return browser.each("[role=status]")[0]


def holding(browser):
    return browser.each(".live tbody tr", "e.className === 'holds'")


def one_row_each(table):
    return ["-" * row + out + "-" * (len(table) - row - 1) for row, out in enumerate(table)]


def text(values):
    return "_".join(map(str, values))


@pytest.mark.parametrize("convention", CONVENTIONS, ids=str)
def test_the_page_agrees_with_the_library(chromium, firefox, labs, convention):
    rng, ties = random.Random(str(convention)), 0

    def drawn(size):
        """Tenths do not add up in floats, and so few of them make ties common."""
        values = [Fraction(rng.randint(-3, 3), 10) for _ in range(size + 1)]
        return values, sep.Neuron(values[:-1], convention.offset(values[-1]), convention.tie)

    for browser in (chromium, firefox):
        browser.open(labs(convention))
        for _ in range(12):
            n = rng.choice([2, 3])
            table = "".join(rng.choices("01", k=2**n))
            rows = [convention.feed(sep.TruthTable(each)) for each in one_row_each(table)]
            (values, neuron), (others, second), (last, output) = drawn(n), drawn(n), drawn(2)
            goes_to(browser, f"problem={table}&w={text(values)}")
            assert holding(browser) == [sep.verify(row, neuron) for row in rows]
            ties += sum(neuron.total(row.points.point(0)) == neuron.threshold for row in rows)
            layer = f"h1={text(values)}&h2={text(others)}&y={text(last)}"
            goes_to(browser, f"problem={table}&tab=hidden&{layer}")
            network = sep.Network([neuron, second], output)
            assert holding(browser) == [sep.verify(row, network) for row in rows]
    assert ties


@pytest.mark.parametrize("convention", [CONVENTIONS[0], CONVENTIONS[7]], ids=str)
def test_every_embedded_answer_is_right(labs, convention):
    page = embedded(labs(convention))
    tables = {key: each for key, each in page["problems"].items() if key[0] in "01"}
    assert len(tables) == 16 + 256
    for outputs, each in tables.items():
        table = convention.feed(sep.TruthTable(outputs))
        if each["solution"]:
            *weights, offset = map(Fraction, each["solution"])
            assert sep.verify(table, sep.Neuron(weights, convention.offset(offset)))
            assert all((10 * w).denominator == 1 and abs(w) <= 3 for w in weights)
            assert abs(offset) <= 6 and "converged" in each["runs"]["perceptron"]["ending"]
        else:
            times = {row: int(n) for row, n in enumerate(each["proof"]) if int(n)}
            assert sep.verify(table, sep.Proof(times))
        assert each["lifting"]["neuron"] and each["network"]["hidden"]


def slide_to(browser, k, wanted):
    """As a hand does: to one of the slider's own positions, or as near as it gets."""
    browser.js(
        f"""(() => {{
        const slider = document.querySelectorAll({SLIDERS!r})[{k}];
        const at = (n) => {{ slider.value = n; slider.dispatchEvent(new Event("input"));
                            return +slider.nextElementSibling.value }};
        const [low, high] = [at(0), at(slider.max)];
        return at(Math.round(({wanted} - low) / (high - low) * slider.max)) }})()"""
    )


@pytest.mark.parametrize("key", ["0111", "1110", "11000100", "own1", "own2", "own3", "own4"])
def test_a_separable_problem_is_won_with_the_sliders(browser, labs, key):
    browser.open(labs(), f"problem={key}")
    assert "Solved" not in status(browser) and browser.each(".boundary")
    for k, value in enumerate(embedded(labs())["problems"][key]["solution"]):
        slide_to(browser, k, value)
    assert "Solved" in status(browser)


def test_the_thinnest_gap_is_won_by_typing(browser, labs):
    browser.open(labs(), "problem=own5")
    for k, value in enumerate(["1", "-1", "-1e-21"]):
        browser.type(BOXES, k, value)
    assert holding(browser) == [True, True, False]
    browser.type(BOXES, 2, "-0,5e-21")
    assert "Solved" in status(browser)
    browser.type(BOXES, 2, ["x", "Enter"])
    assert "Write a number" in browser.each("[role=alert]")[2]


def test_xor_is_won_with_two_hidden_neurons_by_keyboard_alone(browser, labs):
    browser.open(labs(), "problem=0111")
    browser.press("Tab", "ArrowDown", "ArrowDown")  # OR, AND, XOR
    browser.press(*["Tab"] * 8, "Enter")  # past the four outputs, to the fourth tab
    browser.press(*["Tab"] * 8, *["ArrowRight"] * 10)  # h1 becomes OR
    browser.press(*["Tab"] * 5, *["ArrowRight"] * 10, *["Tab"] * 4, *["ArrowRight"] * 9)  # h2, AND
    assert "Solved" not in status(browser)
    browser.press(*["Tab"] * 6, *"-1")
    assert status(browser) == "4 of 4 hold. Solved!"


@pytest.mark.parametrize("kind", ["mouse", "touch"])
def test_the_line_is_dragged_and_the_cube_turns(browser, labs, kind):
    browser.open(labs(), "problem=0001&w=1_1_0.5")
    browser.centre(".picture svg")
    (x, y), (_, top), (right, _) = (browser.centre(".dot", k) for k in (0, 1, 2))

    def at(u, v):
        return [round(x + u * (right - x)), round(y + v * (top - y))]

    browser.drag([at(0.25, 0.25), at(0.5, 0.5), at(0.75, 0.75)], kind)
    assert browser.each(BOXES, "e.value") == ["1", "1", "1.5"] and "Solved" in status(browser)
    browser.drag([browser.centre(".handle"), at(1, 0.5), at(1.2, 0.75)], kind)
    assert browser.each(BOXES, "e.value")[0] == "0"
    browser.click(".dot", 0, kind)
    assert browser.each(".outputs button", "e.ariaPressed") == ["true", "false", "false", "true"]
    browser.open(labs(), "problem=00010111")
    before, (x, y) = browser.each(".edge", "e.getAttribute('points')"), browser.centre(".paper")
    browser.drag([[x - 150, y - 140], [x - 110, y - 140], [x - 80, y - 140]], kind)
    assert browser.each(".edge", "e.getAttribute('points')") != before


def test_the_verdict_waits_to_be_asked_and_the_proof_is_built(browser, labs):
    browser.open(labs(), "problem=0110")
    for _ in range(3):
        browser.button("Give me a hint", "touch")
    assert "01 to row 11 only x₁ rises, and the output turns off" in browser.each(".answer")[0]
    assert "separable" not in browser.each("main")[0]
    browser.button("Show the verdict")
    assert "not linearly separable" in browser.each(".answer")[1]
    browser.button("Proof")
    for row in range(4):
        assert "0 > 0" not in status(browser)
        browser.click(".stepper button:last-child", row, "touch")
    assert "w₁ + w₂ > 2t" in status(browser) and "0 > 0" in status(browser)


def test_the_page_accepts_just_the_proofs_that_the_checker_does(browser, labs):
    rng, verdicts = random.Random(1), set()
    browser.open(labs())
    for attempt in range(40):
        counts = [rng.choice([1, 1, 1, 1, 1, 0, 2]) for _ in range(4)]
        table = rng.choice(["0110", "1001", "0111", "0011"])
        goes_to(browser, f"problem={table}&tab=proof&rows={text(counts)}&attempt={attempt}")
        proof = sep.Proof({row: n for row, n in enumerate(counts) if n})
        verdicts.add(right := sep.verify(table, proof))
        assert ("Proved" in status(browser)) == right
    assert verdicts == {False, True}


@pytest.mark.parametrize(
    "key, tab",
    [
        *product(["0110", "01101001", "own6", "circles"], ["features", "hidden"]),
        ("spirals", "hidden"),
    ],
)
def test_both_ways_out_have_a_solution(browser, labs, key, tab):
    browser.open(labs(), f"problem={key}&tab={tab}")
    assert "Solved" not in status(browser)
    browser.button("Show a solution")
    assert "Solved" in status(browser) and not browser.each("img, b")


def worked_out(line):
    """The two sides of a line such as `w = 0.5 − 0.2·(−1) = 0.7`."""
    _, working, value = line.translate(str.maketrans("−·", "-*", "…")).split(" = ")
    return float(sympy.sympify(working)), float(value)


@pytest.mark.parametrize("rule", ["delta", "perceptron"])
@pytest.mark.parametrize("key, convention", [("1101", 0), ("0001", 7), ("own7", 2)])
def test_training_steps_are_the_librarys(browser, labs, rule, key, convention):
    train = sep.delta_rule if rule == "delta" else sep.perceptron
    problem, convention = clouds()[6] if key == "own7" else key, CONVENTIONS[convention]
    trace = train(problem, order="table", convention=convention)
    browser.open(labs(convention), f"problem={key}&tab=training&rule={rule}")
    seen = []
    for step in trace.steps:
        seen.append(status(browser))
        _, fault, size, *lines = seen[-1].splitlines()
        offset = [] if trace.walk.fixed_bias else [convention.offset(step.threshold)]
        assert f"Row {trace.problem.row_name(step.row)} needs" in fault
        for line, wanted in zip(lines, [*step.weights, *offset], strict=True):
            assert worked_out(line) == pytest.approx([float(wanted)] * 2, abs=1e-3)
        if rule == "delta":
            shown = worked_out(size.split(",")[1])
            assert shown == pytest.approx([float(step.correction)] * 2, abs=1e-3)
        browser.button("Next")
    assert "converged" in status(browser) and all(holding(browser))
    browser.button("Back")
    assert status(browser) == seen[-1]


def test_the_curve_shades_the_rows_that_fire(browser, labs):
    browser.open(labs(), "problem=own6&tab=features")
    browser.button("Show a solution")
    inside = """e.ownerSVGElement.querySelector("path").isPointInFill(
        new DOMPoint(...e.style.transform.match(/[\\d.]+/g).map(Number)))"""
    shaded = browser.each("svg:has(path) .point", inside)
    assert shaded == clouds()[5].fires.tolist()


def test_work_is_kept_when_the_problem_or_the_network_changes(browser, labs):
    browser.open(labs(), "problem=0001")
    before = browser.each(BOXES, "e.value")
    browser.click(".outputs button", 2)
    assert browser.each(BOXES, "e.value") == before
    browser.open(labs(), "problem=0110&tab=hidden")
    for text in (
        "Show a solution",
        "Add a neuron",
        "Remove one",
        "New features",
        "Show a solution",
    ):
        browser.button(text)
        assert "Solved" in status(browser) or text == "New features"
    browser.click("[type=checkbox]", 1)
    assert "Solved" in status(browser)


def test_far_from_the_origin_a_slider_keeps_the_line_in_view(browser, labs):
    browser.open(labs(), "problem=own3")
    browser.focus(SLIDERS)
    browser.press(*["ArrowRight"] * 5)
    assert browser.each("polyline.boundary")


def test_a_printed_lab_has_every_column(chromium, labs):
    chromium.open(labs(), "problem=01101001&tab=features&features=0_1_2_3")
    pages = PdfReader(io.BytesIO(chromium.page.pdf(format="A4"))).pages
    printed = "".join(page.extract_text() for page in pages)
    assert printed.count("holds") == sum(holding(chromium)) and "Outcome" in printed


@pytest.mark.parametrize(
    "problems, message",
    [(["xor"] * 41, "room for 40"), ([sep.Points([[0, 0]] * 301, [0] * 301)], "1 to 300 rows")],
)
def test_what_does_not_fit_is_refused(here, problems, message):
    with pytest.raises(sep.InputError, match=message):
        sep.lab(*problems)


def test_a_link_shares_the_state_and_a_broken_one_does_no_harm(browser, labs):
    browser.open(labs(), "problem=0111")
    browser.type(BOXES, 2, "1/3")
    state = browser.js("new Promise((done) => setTimeout(() => done(location.hash), 400))")
    browser.open(labs(), state[1:])
    assert browser.each(BOXES, "e.value") == ["1", "0.5", "1/3"]
    for tab in TABS:
        junk = "w=1_x&v=&rows=-1_2.5_a_1&hidden=99&h1=1/0&step=1e9&rule=no&features=7_0"
        browser.open(labs(), f"problem=__proto__&tab={tab}&{junk}")
        assert browser.each("h2") == ["Can one neuron separate True from False?"] and status(
            browser
        )


@pytest.mark.parametrize("lang", ["en", "es"])
def test_nothing_is_clipped_or_unnamed_on_a_phone(browser, labs, lang):
    browser.open(labs(lang=lang))
    for key, tab in product(["01101001", "own2", "own6", "moons"], TABS):
        goes_to(browser, f"problem={key}&tab={tab}&features=0_1_2_3&step=3")
        assert not browser.clipped(), (key, tab)
        assert "undefined" not in browser.each("main")[0]
        names = "e.ariaLabel || e.labels?.[0]?.textContent || e.matches('button') && e.textContent"
        assert all(browser.each("input, button, select", names))


def test_the_command_takes_files_and_refuses_what_cannot_be_drawn(run, file, here):
    run("lab", file("a,b,class\n1,2,no\n3,1,yes\n4,5,yes\n", "mine.csv"), "--lang", "es")
    assert embedded(here / "lab.html")["listed"][0] == ["own1", "mine: yes frente a no", "own"]
    assert "two or three inputs" in run("lab", "parity-4", status=2).output
    assert "not a report" in run("lab", "-o", file("<p>\nmine", "a.html"), status=2).output
