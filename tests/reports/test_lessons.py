"""The teacher's control of a lesson, z3's own answer, and frames to project."""

import re
from fractions import Fraction
from pathlib import Path

import pytest
import z3
from PIL import Image
from pypdf import PdfReader

import separability as sep
from separability.reports.document import Figure


def run_z3(script):
    context = z3.Context()
    return z3.Z3_eval_smtlib2_string(context.ref(), script)


def test_sections_come_as_asked_and_the_proof_fits_a_page(run):
    text = run("explain", "xor", "--sections", "proof,inequalities").output
    assert re.findall(r"(.*)\n---+\n", text) == ["Why there is no solution", "The inequalities"]
    for lang in ("en", "es"):
        sep.explain("xor", lang=lang, sections="verdict,problem,inequalities,proof").save("xor.pdf")
        assert len(PdfReader("xor.pdf").pages) == 1
    assert "use verdict" in run("explain", "xor", "--sections", "prof", status=2).output


def test_figures_are_numbered(here):
    (report := sep.explain("xor")).save("xor.md")
    count = sum(isinstance(block, Figure) for block in report.document.blocks)
    numbers = dict.fromkeys(re.findall(r"Figure (\d+)", Path("xor.md").read_text("utf-8")))
    assert count > 3 and list(map(int, numbers)) == list(range(1, count + 1))


@pytest.mark.parametrize("number", range(0, 256, 7))
def test_z3_agrees_on_the_written_system(number):
    table = sep.TruthTable.from_int(number, 3)
    assert run_z3(sep.smt2(table)).startswith("sat" if sep.solve(table) else "unsat")


def test_smt2_names_the_rows_of_a_file(run, file):
    run("solve", file('"a\nb",y\n-0.5,1\n1/3,0\n2,1\n'), "--smt2", "out.smt2")
    answer = run_z3(Path("out.smt2").read_text("utf-8"))
    assert answer.startswith("unsat") and len(re.findall(r"line_\d", answer)) == 3


def test_z3s_own_model_is_a_solution():
    text = " ".join(str(sep.explain("11000100", sections="z3")).split())
    *weights, threshold = map(Fraction, re.findall(r"= (-?[\d./]*\d)", text))
    assert sep.verify("11000100", sep.Neuron(weights, threshold))


def test_xors_boundary_is_not_two_straight_lines():
    assert len(sep.lowest_degree("xor").polynomial.as_poly().factor_list()[1]) == 1
    text = str(sep.explain(sep.lift("xor", "x1, x2, x1*x2"), sections="features"))
    assert "= 0.75" in text


def test_an_animation_has_a_slide_for_each_correction(here):
    trace = sep.perceptron("or", order="table")
    sep.animate(trace, "run.gif")
    with Image.open("run.gif") as gif:
        assert (gif.size, gif.n_frames) == ((1280, 720), trace.corrections + 1)
        assert gif.info["duration"] >= 2000
    sep.animate(trace, "run.pdf", "es")
    pages = [page.extract_text() for page in PdfReader("run.pdf").pages]
    assert len(pages) == trace.corrections + 1 and all("falla" in page for page in pages[:-1])


def test_no_caption_promises_a_line_out_of_view(here):
    sep.perceptron("or").save("run.md")
    assert "The initial weights give no boundary" in Path("run.md").read_text("utf-8")
