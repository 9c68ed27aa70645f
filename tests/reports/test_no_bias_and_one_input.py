"""Reports and commands about a neuron with no bias, or with one input."""

import json
import random
import re
from pathlib import Path

import oracles
import pytest
import z3
from pypdf import PdfReader

import separability as sep
from separability.reports.display import as_report
from separability.reports.document import Figure

BIPOLAR = sep.Convention(bipolar=True)
LINE = [[-1], [1], [3]], [1, 0, 1]
FILE = "x,class\n-1,1\n1,0\n3,1\n"


def text(report):
    return " ".join(str(report).split())


def figures(report):
    return [block for block in report.document.blocks if isinstance(block, Figure)]


@pytest.mark.parametrize("lang", ["en", "es"])
def test_no_threshold_is_written_before_the_question_of_a_bias(lang):
    rng = random.Random(5)
    for _ in range(12):
        X, y = oracles.random_points(rng, most_rows=5)
        form = sep.Convention(bias=rng.random() < 0.5)
        report = text(sep.explain(X, y, lang=lang, convention=form, intercept=False))
        before, *after = re.split(r"Would a bias help\?|¿Ayudaría un sesgo\?", report)
        assert "w1" in before and not re.search(r"\b\d*[tb]\b", before)
        assert bool(after) != sep.solve(X, y, intercept=False).separable
        assert not after or (" No. " in after[0]) != oracles.separable(X, y)


def test_the_verdict_follows_the_coding():
    assert text(sep.explain("majority-3", intercept=False)).count("0 < 0") > 1
    assert "Yes: it is" in text(sep.explain("majority-3", convention=BIPOLAR, intercept=False))
    report = text(sep.explain("x001", convention=BIPOLAR, intercept=False))
    assert "rows 01 and 10 cannot" in report and "Sum 0 > 0" in report and "bipolar" in report


def test_a_result_is_explained_and_shown_as_it_was_solved():
    result = sep.solve("or", bipolar=True, intercept=False)
    for shown in (text(sep.explain(result)), text(as_report(result))):
        assert "not linearly separable through the origin" in shown and "> t" not in shown


def test_redundant_inequalities_are_dropped():
    X, y = [[1, 0], [0, -1], [1, 1], [2, 0]], [1, 0, 1, 1]
    report = text(sep.explain(X, y, intercept=False, sections="solutions"))
    assert "2 inequalities follow" in report and report.endswith("0 w1 > 0 1 -w2 < 0")


def test_each_class_is_solved_with_no_bias():
    X, y = [[1, 0], [2, 0], [0, 1]], ["a", "b", "c"]
    report = text(sep.explain(X, y, intercept=False))
    assert "a Not separable through" in report and "c Separable through" in report
    assert "argmax" not in report


@pytest.mark.parametrize(
    "options",
    [
        {"also": ["max-margin"]},
        {"sections": "check"},
        {"network": "y = step(x1)"},
        {"convention": sep.Convention(tie="fires")},
    ],
)
def test_explain_refuses_what_would_use_a_bias(options):
    with pytest.raises(sep.InputError, match="bias"):
        sep.explain("or", intercept=False, **options)


@pytest.mark.parametrize(("table", "verdict"), [("or", z3.unsat), ("majority-3", z3.sat)])
def test_the_written_system_has_the_same_verdict(table, verdict):
    solver = z3.Solver()
    script = sep.smt2(table, convention=BIPOLAR, intercept=False)
    solver.from_string(script[script.index("(declare") : script.index("(check-sat")])
    assert solver.check() == verdict and "const t" not in script
    system = sep.inequalities(table, convention=BIPOLAR, intercept=False)
    assert all(relation.rhs == 0 for relation in system) and "> t" not in str(system)


@pytest.mark.parametrize("X", [[[-1], [1], [3]], [[0], [1], [2]], [[1, 0], [1, 2], [0, 1]]])
@pytest.mark.parametrize("y", [[1, 0, 1], [0, 1, 1]])
def test_one_input_or_two_get_a_figure(X, y):
    for intercept in (True, False):
        (figure, *_) = figures(sep.explain(X, y, intercept=intercept, sections="meaning,neuron"))[
            ::-1
        ]
        assert figure.draw().axes[0].get_xlabel() == "x₁"


def test_one_input_is_explained_on_the_line_and_without_regression():
    report = text(sep.explain(*LINE))
    assert "row 1 lies between those of rows 0 and 2" in report and "point x1 = 1" in report
    assert "logistic" not in report
    assert "logistic" in text(sep.explain(*LINE, also=["separation"]))


def test_solve_and_verify_on_the_command(run, file):
    data = file(FILE)
    printed = run("solve", data, "--no-bias", "--certificate", "c.json", "--smt2", "s.smt2").stdout
    assert "not separable through the origin" in printed and "not separable either" in printed
    assert "logistic" not in printed and "const t" not in Path("s.smt2").read_text()
    assert "through the origin" in run("verify", data, "c.json", "--no-bias").stdout
    assert "--no-bias" in run("verify", data, "c.json", status=1).stdout
    lifted = (data, "--no-bias", "--features", "x, x^2")
    assert "threshold" not in run("solve", *lifted).stdout
    assert "-2x + x^2 = 0" in run("explain", *lifted).stdout
    assert "3 of 3 hold" in run("verify", *lifted, "--weights", "-2", "1").stdout
    assert "> t" not in run("verify", *lifted, "--weights", "1", "1", status=1).stdout


def test_json_says_what_was_asked(run):
    answer = json.loads(run("solve", "and", "--no-bias", "--bipolar", "--json").stdout)
    assert [answer[k] for k in ("separable", "intercept", "separable_with_bias")] == [0, 0, 1]
    run("solve", "and", "--certificate", "c.json")
    assert "threshold is not 0" in run("verify", "and", "c.json", "--no-bias", status=1).stdout


@pytest.mark.parametrize(
    "command",
    [
        "solve or --max-margin",
        "solve or --multiclass",
        "explain or --lowest-degree",
        "explain or --weights 1 1",
        "verify or --weights 1 1 --threshold 0.5",
        "verify or --weights 1 1 --tie silent",
    ],
)
def test_the_command_refuses_what_would_use_a_bias(run, command):
    assert "bias" in run(*command.split(), "--no-bias", status=2).stderr


@pytest.mark.parametrize("lang", ["en", "es"])
def test_xors_pdf_does_not_end_with_a_lone_figure(here, lang):
    pytest.importorskip("typst")
    sep.explain("xor", lang=lang).save("xor.pdf")
    last_page = PdfReader("xor.pdf").pages[-1].extract_text()
    assert re.search("Nothing contradicts|Nada contradice", last_page)
