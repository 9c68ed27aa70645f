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
        sep.explain(problem, lang=lang).save("report.tex")
        assert "neuron" in compile_latex("report.tex")
    sep.delta_rule("1100", weights=[0.2, -0.5], threshold=0.1).save("trace.tex", lang)
    assert "0.1875" in compile_latex("trace.tex")


@pytest.mark.parametrize("name", ["iris.data", "sonar.csv", "ionosphere.csv"])
def test_real_data_fits_the_page(here, data, name):
    report = sep.explain(data / "sets" / name, lang="es")
    report.save("report.tex")
    report.save("typst.pdf")
    assert "neurona" in compile_latex("report.tex")
    assert len(PdfReader("typst.pdf").pages) <= 9


def test_a_missing_extra_names_its_command(here):
    """In a process of its own, since a lazy import that has once succeeded stays loaded."""
    script = "import sys; sys.modules['typst'] = None; from separability.cli import main; main()"
    arguments = [sys.executable, "-c", script, "explain", "or", "-o", "or.pdf"]
    done = subprocess.run(arguments, capture_output=True, text=True)
    assert done.returncode == 2 and "pip install typst" in done.stderr
    assert not list(here.iterdir())


def test_greek_letters_and_derivatives_compile(here):
    sep.backprop(2, "xor", epochs=1).save("step.tex")
    assert "∂" in compile_latex("step.tex")
