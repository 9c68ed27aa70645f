import json
import os
import select
import signal
import subprocess
import sys
from pathlib import Path
lazy import pty

import numpy as np
import pytest

COMMAND = [sys.executable, "-m", "separability"]
FLOWERS = "size,kind\n1,a\n2,a\n4,b\n5,b\n7,c\n9,c\n"


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_json_has_a_line_for_each_class(run, file):
    result = run("solve", file(FLOWERS), "--json", "--multiclass")
    assert "6 rows of 1 input, label 'kind' with 3 classes" in result.stderr
    verdicts = {line["name"]: line["separable"] for line in objects(result)}
    assert verdicts == {
        "a": True,
        "b": False,
        "c": True,
        "a vs b": True,
        "a vs c": True,
        "b vs c": True,
        "argmax": True,
    }


def test_a_certificate_round_trip(run, file):
    path = file(FLOWERS.replace("c", "b"))
    run("solve", path, "--certificate", "c.json")
    assert (
        run("verify", path, "c.json").stdout
        == "kind = a against b: verified, separable\nkind = b against a: verified, separable\n"
    )
    assert (
        "line 2 fails"
        in run(
            "verify", file(FLOWERS.replace("c", "b").replace("1,", "8,")), "c.json", status=1
        ).stdout
    )


def test_standard_input(run):
    assert "not separable" in run("solve", "-", input="0110\n").stdout
    assert "y: separable" in run("solve", "-", input="a b y\n0 0 0\n1 1 1\n").stdout


def test_a_bad_item_does_not_lose_the_rest(run):
    result = run("solve", "and", "011", "xor", "--json", "--jobs", 2, status=2)
    assert [line["separable"] for line in objects(result)] == [True, None, False]
    assert "011" in result.stderr


def test_every_question_as_json(run):
    flags = [
        "--minimal-weights",
        "--max-margin",
        "--lowest-degree",
        "--smallest-network",
        "--fewest-errors",
        "--separation",
    ]
    yes, no = objects(run("solve", "11000100", "xor", "--json", *flags))
    assert yes["minimal_weights"] == {
        "neuron": {"weights": ["-1", "-2", "1"], "threshold": "-1/2"},
        "proved": True,
        "unequal": [],
    }
    assert (
        no["minimal_weights"],
        no["lowest_degree"]["degree"],
        no["smallest_network"]["hidden_units"],
    ) == (None, 2, 2)


def test_quasi_separation_is_mentioned_unasked(run, data):
    assert (
        "13 of 79 rows are perfectly predicted by 'NV'"
        in run("solve", data / "sets/Endometrial.dat").stdout
    )


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("or --weights 0.7 0.7 --threshold 0.5", 0, "4 of 4 hold"),
        ("or --weights 0,7 0,7 --threshold 1/2", 0, "4 of 4 hold"),
        ("nand --weights -1 −1 --threshold -1.5", 0, "4 of 4 hold"),
        ("nand --weights=-1,-1 --bias 1.5", 0, "4 of 4 hold"),
        ("--weights -.5 -1e0 --threshold -0.2 nor", 0, "4 of 4 hold"),
        ("or --weights 1 1 --threshold 0", 1, "ties did not fire"),
        ("or --weights 1 1 --threshold 0 --tie silent", 0, "4 of 4 hold"),
        ("or --weights -1 -1 --threshold -0.5 --lang es", 1, "signos están invertidos"),
    ],
)
def test_a_students_own_attempt(run, arguments, status, words):
    assert words in " ".join(run("verify", *arguments.split(), status=status).stdout.split())


def test_train_follows_the_handout(run):
    arguments = "train 1100 --weights 0.2 -0.5 --threshold 0.1 --order 00 01 11 10 01 10 01"
    assert "0.025 0.0625 -0.225 -0.0875 -0.1875" in " ".join(run(*arguments.split()).stdout.split())
    assert "cycle" in run("train", "xor", "--rule", "perceptron", "--order", "table").stdout
    assert "2-3-3-1" in run("train", "xor", "--rule", "mlp", "--hidden", 3, "--hidden", 3).stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("solve 011", "power of two"),
        ("solve missing.csv", "cannot read missing.csv"),
        ("solve . ", "cannot read"),
        ("solve data.csv --positive z", "no row has the label 'z'"),
        ("solve data.csv --label z", "no column 'z'"),
        ("solve data.csv --certificate data.csv", "is the input"),
        ("solve xor --certificate data.csv/c.json", "cannot write"),
        ("explain xor -o xor.docx", "names no format"),
        ("plot xor -o xor.bmp", "use .png"),
        ("plot data.csv", "--positive"),
        ("verify or", "either a certificate"),
        ("verify or data.csv", "not a separability-certificate"),
        ("verify or --weights 1 --threshold 1", "1 numbers for 2"),
        ("train or --rate 0", "above 0"),
        ("train or --order 00 22", "'22'"),
        ("count 9", "stops at 8"),
        ("mark . data.csv", "cannot read"),
    ],
)
def test_bad_input_gets_one_message(run, file, here, arguments, words):
    file(FLOWERS)
    result = run(*arguments.split(), status=2)
    assert words in result.stderr.splitlines()[-1] and "Traceback" not in result.stderr
    assert [path.name for path in here.iterdir()] == ["data.csv"]


def test_out_of_time(run):
    assert objects(run("solve", "xor", "--timeout", 0, "--json", status=3))[0]["separable"] is None


def test_quick_commands_load_nothing_heavy():
    for arguments in (["--help"], ["solve", "xor"], ["solve", "or"]):
        log = subprocess.run(
            [sys.executable, "-X", "importtime", *COMMAND[1:], *arguments],
            capture_output=True,
            text=True,
        )
        loaded = {line.split("|")[-1].strip() for line in log.stderr.splitlines()}
        assert ("numpy" in loaded) == (arguments != ["--help"])
        assert "click" in loaded and not loaded & {
            "scipy",
            "sympy",
            "matplotlib",
            "z3",
            "joblib",
            "lark",
            "rich",
        }


def test_a_windows_console_and_a_closed_pipe():
    settings = os.environ | {"PYTHONIOENCODING": "cp1252", "NO_COLOR": "1"}
    text = subprocess.check_output(
        [*COMMAND, "explain", "θ ∧ año", "--lang", "es"], env=settings
    ).decode("cp1252")
    assert "¿Puede" in text and "año" in text and "\x1b" not in text
    with subprocess.Popen(
        [*COMMAND, "solve", "xor"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as child:
        child.stdout.close()
        assert child.stderr.read() == b""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_long_work_shows_progress_and_stops_on_ctrl_c(here):
    rng = np.random.default_rng(0)
    np.savetxt(
        "hard.csv",
        np.column_stack([rng.normal(size=(200, 60)), rng.integers(2, size=200)]),
        delimiter=",",
    )
    screen, terminal = pty.openpty()
    settings = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(
        [*COMMAND, "solve", Path("hard.csv"), "--engine", "z3"], stderr=terminal, env=settings
    ) as child:
        shown = b""
        while b"Solving" not in shown and select.select([screen], [], [], 60)[0]:
            shown += os.read(screen, 4096)
        child.send_signal(signal.SIGINT)
        assert (b"Solving" in shown, child.wait(60)) == (True, 3)
