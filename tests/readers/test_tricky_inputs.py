"""Small inputs that invite a misreading. `cases.json` gives each one's right verdicts, and why."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from separability.cli import command

FOLDER = Path(__file__).parents[1] / "inputs"
CASES = json.loads((FOLDER / "cases.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: ascii(" ".join(case["args"])))
def test_read_rightly_or_refused_for_the_right_reason(case, monkeypatch):
    monkeypatch.chdir(FOLDER)
    result = CliRunner().invoke(command, ["solve", "--json", *case["args"]], catch_exceptions=False)
    if result.exit_code:
        message = result.stderr.removeprefix(f"error: {case['args'][0]}: ")
        assert result.exit_code == 2
        assert any(word in message for word in case.get("or_refusal_naming", ())), message
        return
    verdicts = [json.loads(line)["separable"] for line in result.stdout.splitlines()]
    two_classes = len(case["verdicts"] or ()) == 1
    assert (list(set(verdicts)) if two_classes else verdicts) == case["verdicts"], case["right"]
    assert case.get("read", "") in result.output and case.get("lacks", "\0") not in result.output


def test_a_verdict_names_its_inputs_and_its_output(run):
    assert "XOR: not separable\n  inputs: x1, x2\n" in run("solve", FOLDER / "gates.md").stdout
    assert run("solve", FOLDER / "count-line.txt").stdout.startswith("output 0: separable")
    assert run("solve", FOLDER / "classes-x-y.csv").stdout.startswith("class = Y against X: not")


def test_skipped_rows_are_part_of_the_answer(run):
    holes, loss = (FOLDER / "holes.csv", "--skip-incomplete"), "on 4 of 28 rows (24 left out"
    assert f"separable {loss}, with no value in 'protein')" in run("solve", *holes).stdout
    answer = json.loads(
        run("solve", *holes, "--json", "--certificate", "c.json").stdout.split("\n")[0]
    )
    assert answer["left_out"] == {"rows": 24, "of": 28, "columns": ["protein"]}
    assert loss in run("verify", *holes, "c.json").stdout
    opening = " ".join(run("explain", *holes).stdout.split("The problem")[0].split())
    assert "4 of the file's 28 rows" in opening and "protein" in opening
