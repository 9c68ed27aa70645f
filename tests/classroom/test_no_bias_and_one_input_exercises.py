"""Homework on a neuron with no bias, and on one input."""

import csv
from fractions import Fraction
from pathlib import Path

import oracles
import pytest

import separability as sep

LINE = "x,class\n-1,1\n1,0\n3,1\n"
CONE = "a,b,class\n2,1,1\n1,2,0\n-1,-3,1\n"


@pytest.fixture
def marked(file):
    """The score and feedback for the final answer to one exercise."""

    def mark(kind, problem, top="", **cells):
        problem = file(problem).name if "\n" in problem else problem
        text = f'{top}\n[[exercise]]\nkind = "{kind}"\nproblem = "{problem}"'
        drawn = sep.exercises(["S"], assignment=file(text, "a.toml"))
        with Path("given.csv").open("w", newline="", encoding="utf-8") as out:
            writer = csv.DictWriter(out, ["student", "exercise", "part", "w1", "w2", "t", "rows"])
            writer.writeheader()
            writer.writerow({"student": "S", "exercise": 1, "part": "answer", **cells})
        marks = sep.mark(drawn, "given.csv")
        return marks.students["S"][0].score, " ".join(str(marks.feedback("S")).split())

    return mark


@pytest.mark.parametrize(
    "options", [(), ("--lang", "es", "--rule", "perceptron"), ("--bipolar", "--versions", 2)]
)
def test_the_key_earns_full_marks(run, options):
    kinds = ("--kind", "no-bias", "--kind", "number-line")
    run("exercises", 8, *kinds, "-o", "set", "--format", "txt", "--spreadsheet", "csv", *options)
    assert set(sep.mark("set", "set/key-answers.csv").totals.values()) == {2}
    assert "0 > 0" in Path("set/key.txt").read_text("utf-8") or "--versions" in options


@pytest.mark.parametrize("bipolar", ["true", "false"])
def test_every_kind_that_takes_a_problem_takes_these(file, bipolar):
    file(LINE)
    kinds = ("inequalities", "number-line", "no-bias", "feature", "network", "training")
    pairs = [(kind, "data.csv") for kind in kinds]
    pairs += [("no-bias", table) for table in ("and", "majority-3", "x011", "x001")]
    pairs += [("number-line", "10")]
    text = "".join(f'[[exercise]]\nkind = "{k}"\nproblem = "{p}"\n' for k, p in pairs)
    plan = file(f"bipolar = {bipolar}\n{text}", "a.toml")
    sep.exercises(["S"], "set", assignment=plan, format="txt", spreadsheet="csv")
    assert sep.mark("set", "set/key-answers.csv").totals == {"S": len(pairs)}


@pytest.mark.parametrize("separable", [True, False])
def test_drawn_problems_have_the_verdict_asked_for(file, separable):
    entry = f'[[exercise]]\nkind = "%s"\nseparable = {str(separable).lower()}\n'
    plan = file(entry % "no-bias" + entry % "number-line", "a.toml")
    for plane, line in sep.exercises(10, assignment=plan).sheets.values():
        (X, y), on_line = (
            ([p.point(row) for row in range(len(p))], p.fires.tolist())
            for p in (plane.problem, line.problem)
        )
        mirrored = [*X, *((-a, -b) for a, b in X)], [*y, *(not c for c in y)]
        assert oracles.separable(X, y)
        assert oracles.separable(*mirrored) == oracles.separable(*on_line) == separable


def test_weights_are_marked_with_no_threshold(marked):
    assert marked("no-bias", CONE, w1=1, w2=-1)[0] == 1
    assert marked("no-bias", CONE, w1=1, w2=-1, t=0)[0] == 1
    score, feedback = marked("no-bias", CONE, w1=1, w2=-1, t=0.5)
    assert score == 0 and "give its weights alone" in feedback
    score, feedback = marked("no-bias", CONE, 'tie = "silent"', w1=2, w2=-1)
    assert score < 1 and "needs w1 + 2w2 < 0" in feedback and "Changing w2" in feedback


def test_rows_are_marked_by_the_homogeneous_system(marked):
    bipolar = "bipolar = true"
    assert marked("no-bias", "and", bipolar, rows="01 10")[0] == 1
    assert marked("no-bias", "and", rows="00")[0] == 1
    assert marked("no-bias", "and", rows="01 10")[0] == 0
    score, feedback = marked("no-bias", "and", bipolar, rows="00")
    assert score == 0 and "can all hold" in feedback and "t =" not in feedback
    score, feedback = marked("no-bias", "and", bipolar, w1=1, w2=1)
    assert score == 0 and "Sum 0 > 0" in feedback
    many = "x,class\n-1,1\n1,0\n3,1\n4,1\n"
    assert marked("no-bias", many, rows="2 3")[0] == 1
    assert marked("no-bias", many, rows="1 2 3")[0] == Fraction(1, 2)


def test_one_input_is_marked_with_its_proof(marked):
    assert marked("number-line", LINE, rows="1 2 3")[0] == 1
    assert marked("number-line", LINE, rows="2 3")[0] == 0
    score, feedback = marked("number-line", LINE, w1=1, t=2)
    assert score == 0 and "0 > 0" in feedback
    with pytest.raises(sep.InputError, match="one input"):
        marked("number-line", "and")
