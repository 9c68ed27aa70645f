"""A student's own page and the class page, in a real browser."""

import io
import json
import re
import zipfile
import zlib
from base64 import b64decode
from pathlib import Path
from random import Random

import pytest
from pypdf import PdfReader

import separability as sep
from separability.classroom.kinds.answers import Line, Unreadable
from separability.classroom.kinds.credit import Credit
from separability.locales import language

EXAMPLE = Path(__file__).parents[2] / "examples/assignment.toml"
ROSTER = """First name,Last name,ID number,Email address
Ada,Quillon,004417,Ada.Q@uni.example
Bram,Tovey,AB-905,bram@uni.example
Céline,O'Varga Ruiz,,
Dov,Marlin,007,dov@uni.example
Eda,Sorrel,7,eda@uni.example
"""


@pytest.fixture
def tabs(chromium):
    """Opens a page in a new tab. The tabs of one test share their storage, and make no request."""
    contexts, trouble = {}, []

    def open_tab(address, scripts=True):
        if scripts not in contexts:
            contexts[scripts] = chromium.page.context.browser.new_context(
                java_script_enabled=scripts, offline=True
            )
        tab = contexts[scripts].new_page()
        tab.set_default_timeout(10_000)
        tab.on("pageerror", lambda error: trouble.append(error))
        if address:
            tab.goto(Path(address).resolve().as_uri())
        return tab

    yield open_tab
    for context in contexts.values():
        context.close()
    assert not trouble


def field(tab, number, part, column):
    return tab.locator(f'[data-group="{number}"][data-part="{part}"][data-column="{column}"]')


def fill_in_key(tab, sheet):
    for number, exercise in enumerate(sheet, 1):
        for part, cells in exercise.answer_key(exercise.voice(language("en"))).items():
            for column, text in cells.items():
                field(tab, number, part, column).fill(text)


def saved(tab):
    with tab.expect_download() as download:
        tab.click(".saving button")
    return json.loads(download.value.path().read_bytes())


def enter(tab, typed):
    """Type into the class page, and return whether a sheet opens."""
    tab.fill(".entrance input", typed)
    tab.press(".entrance input", "Enter")
    tab.wait_for_selector(".saving, .entrance .fault:not(:empty)")
    return tab.locator(".saving").count() == 1


def owner(tab, drawn, typed):
    """The student for whom answers are saved after this is typed, or None."""
    tab.reload()
    if not enter(tab, typed):
        return None
    tab.locator("input").first.fill("1")
    labels = {drawn.fingerprint(label): label for label in drawn.sheets}
    return labels[saved(tab)["sheet"]]


@pytest.mark.parametrize("misses_events", [False, True])
def test_a_keystroke_in_an_older_tab_keeps_the_draft(tabs, here, misses_events):
    sep.exercises(["S"], "set")
    older = tabs(None)
    if misses_events:
        older.add_init_script("""for (const name of ["storage", "focus", "focusin"])
            addEventListener(name, (event) => event.stopImmediatePropagation())""")
    older.goto((here / "set/sheets/s.html").as_uri())
    newer = tabs("set/sheets/s.html")
    field(newer, 1, "answer", "w1").fill("5")
    while newer.locator(".fit:has([data-group='2']) + button:visible").count():
        newer.locator(".fit:has([data-group='2']) + button").click()
    field(newer, 2, "step 12", "t").fill("6")
    older.wait_for_function("Object.values(localStorage).join().includes('step 12')")
    field(older, 1, "answer", "w2").press("7")
    newer.wait_for_function("document.querySelector('[data-column=w2]').value === '7'")
    expected = {"1": {"answer": {"w1": "5", "w2": "7"}}, "2": {"step 12": {"t": "6"}}}
    for tab in (older, newer, tabs("set/sheets/s.html")):
        assert saved(tab)["answers"] == expected and field(tab, 2, "step 12", "t").is_visible()


def test_a_new_alert_does_not_move_the_button_from_under_a_click(tabs, here):
    sep.exercises(["S"], "set", kinds=["inequalities"])
    tab = tabs("set/sheets/s.html")
    field(tab, 1, "answer", "rows").fill("some")
    assert saved(tab)["answers"] == {"1": {"answer": {"rows": "some"}}}
    assert "1 entry cannot be read" in tab.inner_text("[role=status]")


def test_full_storage_loses_nothing_that_was_typed(tabs, here):
    sep.exercises(["S"], "set")
    tab = tabs("set/sheets/s.html")
    field(tab, 1, "answer", "w1").fill("1")
    tab.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    field(tab, 1, "answer", "w1").fill("2")
    field(tab, 1, "answer", "w2").fill("3")
    assert "keeps no draft" in tab.inner_text("[role=status]")
    assert saved(tab)["answers"] == {"1": {"answer": {"w1": "2", "w2": "3"}}}


def test_saving_says_how_many_answers_are_blank(tabs, here):
    drawn, downloads = sep.exercises(["S"], "set"), []
    tab = tabs("set/sheets/s.html")
    tab.on("download", lambda download: downloads.append(download))

    def status():
        saved(tab)
        return tab.inner_text("[role=status]")

    tab.click(".saving button")  # eight inequalities, a verdict, a run and a network
    assert re.match("Nothing was saved.* 11 answers are blank", tab.inner_text("[role=status]"))
    field(tab, 1, "row 000", "inequality").fill("0 < t")
    field(tab, 1, "answer", "rows").fill("none")
    assert "10 answers are blank or unfinished, in exercises 1, 2, 3." in status()
    assert len(downloads) == 1
    fill_in_key(tab, drawn.sheets["S"])
    assert "No answer is blank." in status()
    field(tab, 3, "y", "w2").fill("")
    assert "1 answer is blank or unfinished, in exercise 3." in status()


# For each column: what can be read, and what cannot.
CASES = {
    "w1": (
        [
            "- 2",
            "-0,5",
            "1,000",
            "−.5",
            "+ 3",
            "1 / 3",
            "1e-3",
            "'2",
            "w1=1/3",
            "W₁ = - 2",
            "None.",
        ],
        ["one", "1.2.3", "1 2", "1/0", "0.5/2", "--2", "1e99999", "w9 = 1", "w2 = 1", "w1 ="],
    ),
    "rows": (
        ["0 3 4 7", "000, 011", "(0, 1, 1)", "11 101", "1-4", "rows 3 and 5", "n/a", "—", "vacío"],
        ["8", "some", "012", "011 5", "0111", "101 7"],
    ),
    "inequality": (
        ["w1+w2>t", "0(w1) + 1(w2) <= θ", "-w1(2) + w2.1 > -(t)", "W_1 + b ≥ 0", "0,5w₁/2 => t"],
        [
            *("w1 w2 > t", "w9 > t", "w1*w2 > t", "w1^2 > t", "1/w1 > t", "w1/(1-1) > t", "w1 > "),
            *("w1 = t", "x1 > t", "0 < w1 < t", "w1 2 > t", "abs(w1) > t", "none"),
        ],
    ),
    "value": (
        ["x1*x2", "z = X_1 x₂", "x1x2", "0,5 x1² + (x2 - 1)**2", "exp(x1)", "gauss(1, 0, 1)"],
        ["x9", "x1^x2", "x1^0.5", "x1 2", "1/x1", "log(x1)", "step(x1)", "x1 and x2", "2e1", "(x1"],
    ),
}
PIECES = {
    "w1": [*"0123.,/-−+ e'", "w1=", "t =", "no"],
    "rows": [*"0011378 ,-()", "011", "no"],
    "inequality": ["w1", "w2", "w4", "w_3", "t", "b", "2", "0", ".5", *"++--*/() ,^"],
    "value": ["x1", "x2", "X3", "x4", "2", "1", "abs(", "sqrt(", "**", *"+-*/()) ,^²"],
}


def marking_refuses(exercise, part, column, entry):
    others = dict.fromkeys(exercise.columns(4 if column == "value" else 3), "1")
    cells = (others if column in ("w1", "value") else {}) | {column: entry}
    if not Line.of(part, {column: entry}, "").cells:
        return False  # it is blank
    lines = {exercise.canonical_part(part): Line.of(part, cells, "")}
    try:
        mark = exercise.grade(exercise.voice(language("en")), lines, Credit())
    except Unreadable:
        return True
    return bool(mark.read_errors)


@pytest.mark.parametrize("column", CASES)
def test_the_page_and_marking_read_the_same_entries(browser, here, column):
    kind = "feature" if column == "value" else "inequalities"
    (exercise,) = sep.exercises(["S"], "set", kinds=[kind]).sheets["S"]
    part = "row 000" if column == "inequality" else "answer"
    rng, (readable, unreadable) = Random(0), CASES[column]
    drawn = ["".join(rng.choices(PIECES[column], k=rng.randint(1, 5))) for _ in range(500)]
    entries = readable + unreadable + [each + " > t" * (column == "inequality") for each in drawn]
    browser.open(here / "set/sheets/s.html")
    refused = browser.js(f"""{json.dumps(entries)}.map((entry) => {{
        for (const e of document.querySelectorAll("[data-kind=number]")) e.value = "1";
        const e = document.querySelector("[data-column={column}]");
        e.value = entry;
        e.dispatchEvent(new Event("change"));
        return e.getAttribute("aria-invalid") === "true" }})""")
    on_page = dict(zip(entries, refused, strict=True))
    assert on_page == {entry: marking_refuses(exercise, part, column, entry) for entry in entries}
    assert [entry for entry in readable + unreadable if on_page[entry]] == unreadable


@pytest.mark.parametrize("is_policy", [False, True])
def test_without_scripts_there_are_no_fields_but_on_paper(tabs, here, is_policy):
    sep.exercises(["Uno"], "set")
    scripted = tabs("set/sheets/uno.html")
    lines = scripted.locator("input:visible").count()
    for path in (Path("set/class.html"), Path("set/sheets/uno.html")):
        assert not tabs(path).locator(".no-script").count()
        if is_policy:  # under which <noscript> is not shown
            policy = """<meta http-equiv="Content-Security-Policy" content="script-src 'none'">"""
            path.write_text(path.read_text().replace("<head>", f"<head>{policy}"))
        tab = tabs(path, scripts=is_policy)
        assert not tab.locator("input:visible, button:visible").count()
        assert "open it in a web browser" in tab.inner_text("body")
    assert "Exercise 3" in tab.inner_text("body")
    for each in (tab, scripted):
        each.emulate_media(media="print")
        assert each.locator("input:visible").count() == lines > 20
        pages = [page.extract_text() for page in PdfReader(io.BytesIO(each.pdf())).pages]
        assert all("Uno" in text and "JavaScript" not in text for text in pages)
        assert len(pages[-1].splitlines()) > 1  # more than the running title


def test_a_student_gets_their_sheet_however_they_type_their_id(tabs, file):
    drawn = sep.exercises(file(ROSTER), "set", kinds=["inequalities"])
    ada, bram, celine, dov, eda = drawn.sheets
    expected = {"004417": ada, " 44 17 ": ada, "４４１７": ada, "ada.q@UNI.example ": ada}
    expected |= {"ab905": bram, "ovarga ruiz, CELINE": celine, "Céline O’Varga-Ruiz": celine}
    expected |= {"007": dov, "7": eda, "07": None, "4418": None, "Ada Quillon": None}
    expected |= {"<img src=x onerror=fail()>": None}
    tab = tabs("set/class.html")
    assert {typed: owner(tab, drawn, typed) for typed in expected} == expected
    assert "<img src=x" in tab.inner_text("[role=alert]")


@pytest.mark.parametrize(
    ("roster", "asked", "typed", "unknown"),
    [
        (3, "the number", "2", "4"),
        (["Ana Li", "Li Ana", "Bo Yu"], "your full name", "li  ana", "Li"),
        ("Name,Email\nA,a.b@u.example\nB,ab@u.example\n", "e-mail", "AB@u.example", "ab"),
        ("Name,ID number,Username\nA,51,52\nB,52,bee\n", "student ID", "52", "53"),
        ("Student,ID,SIS User ID,Section\nA,101,S71,N\nB,102,S72,N\n", "student ID", "s72", "102"),
    ],
)
def test_other_rosters(tabs, file, roster, asked, typed, unknown):
    students = file(roster) if isinstance(roster, str) else roster
    drawn = sep.exercises(students, "set", kinds=["inequalities"])
    tab = tabs("set/class.html")
    assert asked in tab.inner_text("label")
    assert owner(tab, drawn, typed) == list(drawn.sheets)[1] and not owner(tab, drawn, unknown)


def test_the_class_page_has_the_same_sheet_and_keeps_drafts_when_students_join(tabs, file):
    sep.exercises(file(ROSTER), "set", versions=2)
    tab, own = tabs("set/class.html"), tabs("set/sheets/bram-tovey-ab-905.html")
    assert enter(tab, "AB-905") and "version B: AB-905" in tab.inner_text("h1")
    assert tab.locator("table").all_inner_texts() == own.locator("table").all_inner_texts()
    field(tab, 1, "answer", "w1").fill("42")
    late = file("First name,Last name,ID number\nFay,Late,5150\n", "late.csv")
    drawn = sep.exercises(late, "set", versions=2, add=True)
    tab.get_by_text("That is not me").click()
    assert enter(tab, "ab905") and field(tab, 1, "answer", "w1").input_value() == "42"
    assert owner(tab, drawn, "5150") == "Fay Late (5150)"


def test_the_class_page_holds_no_names_or_ids_and_is_small(file):
    more = "".join(f"Given{k},Family{k},{88_001_000 + 7 * k},\n" for k in range(35))
    drawn = sep.exercises(file(ROSTER + more), "set")
    page = Path("set/class.html").read_text()
    everyone = json.loads(re.search('id="embedded">(.*?)</script>', page)[1])["everyone"]
    sheets = zlib.decompress(b64decode(everyone["packed"])).decode()
    text = (page.replace(everyone["packed"], "") + sheets).lower()
    private = ["quillon", "tovey", "family1", "004417", "ab-905", "880010", "uni.example"]
    assert not [each for each in (*private, *map(drawn.fingerprint, drawn.sheets)) if each in text]
    assert "<input" in sheets and not re.search("<input[^>]* value=", sheets)
    assert len(everyone["packed"]) < 1000 * len(drawn.sheets)
    sep.exercises("data.csv", "again")
    assert Path("again/class.html").read_text() == page


@pytest.mark.parametrize("scheme", ["https", "http"])
def test_a_published_class_page(tabs, file, scheme):
    sep.exercises(file(ROSTER), "set", lang="es")
    tab, page = tabs(None), Path("set/class.html").read_text()
    tab.route("**/*", lambda route: route.fulfill(body=page, content_type="text/html"))
    tab.goto(f"{scheme}://course.example/class.html")  # answered by the route, with no network
    if scheme == "https":
        assert enter(tab, "4417") and "Ejercicio 3" in tab.inner_text("article")
    else:
        assert "Pruebe con https" in tab.inner_text("article") and not tab.locator("input").count()


def test_the_class_page_fits_a_phone_in_each_browser(browser, file, here):
    sep.exercises(file("Name,ID\nAda,4417\nBram,905\n"), "set", assignment=EXAMPLE)
    browser.open(here / "set/class.html")
    browser.type(".entrance input", 0, "905")
    browser.press("Enter")
    browser.js("""new Promise(function wait(done) {
        document.querySelector(".saving") || window.trouble
            ? done() : setTimeout(wait, 20, done) })""")
    assert len(browser.each("h2")) == 10 and browser.each("figure svg") and not browser.clipped()


def test_from_the_class_page_to_the_zip_of_feedback(tabs, run, file):
    run("exercises", file(ROSTER), "-o", "set")
    drawn = sep.ExerciseSet.load("set")
    ada, bram = (tabs("set/class.html") for _ in range(2))
    assert enter(ada, "4417") and enter(bram, "Bram@uni.example")
    fill_in_key(ada, drawn.sheets["Ada Quillon (004417)"])
    fill_in_key(bram, drawn.sheets["Bram Tovey (AB-905)"][:1])
    folders = ["Ada Quillon_31_assignsubmission_file", "Bram Tovey_32_assignsubmission_file"]
    with zipfile.ZipFile("moodle.zip", "w") as archive:
        for folder, tab in zip(folders, (ada, bram), strict=True):
            archive.writestr(f"{folder}/answers.json", json.dumps(saved(tab)))
    run("mark", "set", "moodle.zip", "-o", "marks")
    with zipfile.ZipFile("marks/feedback.zip") as archive:
        feedback = {name.split("/")[0]: archive.read(name).decode() for name in archive.namelist()}
    assert sorted(feedback) == folders
    assert "Ada Quillon" in feedback[folders[0]] and "Total: 3 out of 3" in feedback[folders[0]]
    assert "Bram Tovey" in feedback[folders[1]] and "Total: 1 out of 3" in feedback[folders[1]]
