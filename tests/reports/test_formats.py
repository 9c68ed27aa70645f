import html
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from pypdf import PdfReader

import separability as sep

NAMES = ["cost_$", "<b>", "[cm]", "50%", "año", 'a\\b"#*{~}|&']
FORMATS = ["txt", "md", "tex", "html", "pdf"]


@pytest.fixture(scope="module")
def awkward():
    return sep.explain(sep.TruthTable("0" * 63 + "1", NAMES, name="<script>$1</script>"))


def pdf_text(path):
    return "".join("".join(page.extract_text() for page in PdfReader(path).pages).split())


def compile_latex(name):
    if not shutil.which("pdflatex"):
        pytest.skip("pdflatex is not installed")
    done = subprocess.run(["pdflatex", "-interaction=nonstopmode", name], capture_output=True)
    log = done.stdout.decode(errors="replace")
    assert done.returncode == 0, log
    assert all(float(size) < 3 for size in re.findall(r"Overfull \\hbox \(([\d.]+)pt", log)), log
    return pdf_text(Path(name).with_suffix(".pdf"))


@pytest.mark.parametrize("kind", FORMATS)
def test_names_come_out_as_typed(here, awkward, kind):
    awkward.save(path := Path(f"report.{kind}"))
    if kind in ("tex", "pdf"):
        text = compile_latex(path.name) if kind == "tex" else pdf_text(path)
    else:
        text = path.read_text("utf-8")
    if kind in ("md", "html"):
        page = MarkdownIt().enable("table").render(text) if kind == "md" else text
        assert "<b>" not in page and "<script>" not in page
        text = html.unescape(re.sub("<[^>]*>", "", page))
    assert all(name in text for name in [*NAMES, "<script>$1</script>"])


def test_control_characters_are_spelled_out():
    text = str(sep.explain(sep.TruthTable("01", ["\x1b[2J\n"])))
    assert "\x1b" not in text and r"\x1b[2J\n" in text


def test_the_same_input_gives_the_same_bytes(here):
    code = f"""import separability, sys
report = separability.explain("xor")
for kind in {FORMATS}: report.save(sys.argv[1] + "/xor." + kind)"""
    for folder in "ab":
        subprocess.run([sys.executable, "-c", code, folder], check=True)
    first, second = ({p.relative_to(f): p.read_bytes() for p in Path(f).rglob("*.*")} for f in "ab")
    assert first == second and len(first) > len(FORMATS)


@pytest.mark.parametrize("lang", ["en", "es"])
def test_latex_compiles(here, lang):
    greek = sep.Points([[1.5, 0], [0, 2], [3, 3]], ["α", "α", "β→γ"], inputs=["θ₁", "重"])
    for problem in ("xor", "11000100", "a ∧ ¬b", greek):
        sep.explain(problem, lang).save("report.tex")
        assert "neuron" in compile_latex("report.tex")
    sep.delta_rule("1100", [0.2, -0.5], 0.1).save("trace.tex", lang)
    assert "0.1875" in compile_latex("trace.tex")


@pytest.mark.parametrize("name", ["iris.data", "sonar.csv", "ionosphere.csv"])
def test_real_data_fits_the_page(here, data, name):
    report = sep.explain(data / "sets" / name, "es")
    report.save("report.tex")
    report.save("typst.pdf")
    assert "neurona" in compile_latex("report.tex")
    assert len(PdfReader("typst.pdf").pages) <= 9


def test_a_missing_extra_names_its_command(here, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    with pytest.raises(sep.MissingExtra, match="pip install typst"):
        sep.explain("or").save("or.pdf")
    assert not list(here.iterdir())


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (program := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


def opened(browser, report, path):
    report.save(path)
    page, trouble = browser.new_page(viewport={"width": 360, "height": 700}), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on(
        "request",
        lambda request: request.url.startswith(("file:", "data:")) or trouble.append(request),
    )
    page.goto(path.as_uri())
    assert not trouble
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    return page


@pytest.mark.parametrize("table", ["0110", "0111", "11000100"])
@pytest.mark.parametrize("tie", ["wrong", "fires"])
def test_the_sliders_by_keyboard_on_a_phone(browser, here, table, tie):
    page = opened(browser, sep.explain(table, convention=sep.Convention(tie)), here / "page.html")
    sliders, lines = page.locator("input[type=range]").all(), set()
    for k, key in enumerate(["ArrowLeft", "ArrowLeft", "ArrowLeft", "PageDown", "ArrowRight"] * 4):
        sliders[-1 - k // 3 % len(sliders)].press(key)
        *weights, threshold = (slider.input_value() for slider in sliders)
        neuron = sep.Neuron(weights, threshold, tie)
        alone = ["x" * row + out + "x" * (len(table) - row - 1) for row, out in enumerate(table)]
        wanted = [sep.verify(one_row, neuron) for one_row in alone]
        assert [
            "holds" in text for text in page.locator(".playground tbody tr").all_inner_texts()
        ] == wanted
        assert page.get_by_role("status").last.inner_text() == f"{sum(wanted)} of {len(table)} hold"
        lines.add(page.locator(".boundary").get_attribute("points"))
    assert len(lines) > 3


def test_names_stay_text_in_the_browser(browser, here):
    table = sep.TruthTable("0110", ['"><img src=x>', "</script><b>"])
    page = opened(browser, sep.explain(table), here / "page.html")
    assert page.locator("img, b").count() == 0
    assert "</script><b>" in page.locator(".playground svg").text_content()
