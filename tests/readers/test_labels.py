"""Which column is the label, and the other inputs that are easily misread."""

import shlex
from compression import zstd
from pathlib import Path
from random import Random

import pytest

import separability as sep

INPUTS = Path(__file__).parents[1] / "inputs"
KINDS = {
    "two": lambda rng, row: "ab"[row % 2] if row < 2 else rng.choice("ab"),
    "words": lambda rng, row: rng.choice(["north", "south", "east"]),
    "codes": lambda rng, row: str(rng.randint(1, 4)),
    "ages": lambda rng, row: str(rng.randint(18, 60)),
    "real": lambda rng, row: f"{rng.uniform(0, 9):.2f}",
}


def test_position_decides_only_between_a_last_column_of_two_classes_and_the_rest(file):
    rng, outcomes = Random(0), set()
    for _ in range(150):
        kinds = [*rng.choices(list(KINDS), k=rng.randint(1, 3)), "real"]
        rng.shuffle(kinds)
        names = ["alpha", "beta", "gamma", "delta"][: len(kinds)]
        rows = [[KINDS[kind](rng, row) for kind in kinds] for row in range(60)]
        path = file("\n".join(map(",".join, [names, *rows])))
        classes = [n for n, kind in zip(names, kinds, strict=True) if kind not in ("ages", "real")]
        expected = names[-1:] if kinds[-1] == "two" else classes
        outcomes.add(len(expected))
        if len(expected) == 1:
            assert sep.read_dataset(path).label_column == expected[0]
            continue
        with pytest.raises(sep.InputError, match="--label") as refusal:
            sep.read(path)
        assert all(repr(name) in str(refusal.value) for name in expected)
    assert outcomes == {0, 1, 2, 3}


def test_the_commands_in_a_refusal_run(run):
    message = run("solve", INPUTS / "outcome-not-last.csv", "--lang", "es", status=2).stderr
    first, second = (shlex.split(command)[1:] for command in message.split("`")[1::2])
    assert run(*first).stdout.startswith("survived = 1 frente a 0: separable")
    assert run(*second).stdout.startswith("port = E ")


def test_a_label_that_was_asked_for_may_not_leak_either(file):
    path = file("w,target,target_name\n1,0,cat\n2,1,dog\n3,0,cat\n")
    with pytest.raises(sep.InputError, match="written twice"):
        sep.read(path, "target")
    assert not sep.solve(sep.read(path, "target", ignore="target_name")["1"])


def test_a_verdict_names_a_label_that_has_no_heading(run, file):
    path = file("1.5,2,a\n2.5,1,b\n3.5,4,a\n4.5,0,b\n")
    assert run("solve", path).stdout.startswith("column 3 = b against a")
    assert '"label": "3"' in run("solve", "--json", path).stdout


@pytest.mark.parametrize(
    "table", ["1,0,0,1 1,0,1,1 1,1,0,1 1,1,1,0", "-1,-1,1 -1,1,1 1,-1,1 1,1,-1"]
)
def test_a_whole_table_is_no_small_sample(run, file, table):
    path = file(table.replace(" ", "\n"))
    assert "says little" not in run("solve", path).stdout + run("explain", path).stdout
    assert "says little" in run("solve", file("1,1,a\n2,3,a\n4,1,b\n5,4,b\n")).stdout


@pytest.mark.parametrize(
    "form", ["({}, {}) {}", "({},{}): {}", "(({}, {}), {}),", "[{} {}] -> {}", "({}; {})\t{}"]
)
def test_points_in_brackets(file, form):
    rows = [(5, "2.5", "+1"), (6, 4, "+1"), (1, 1, "-1"), (-2, 3, "-1")]
    data = sep.read_dataset(file("\n".join(form.format(*row) for row in rows), "points.txt"))
    assert data.matrix.values.tolist() == [[5, 2.5], [6, 4], [1, 1], [-2, 3]]
    assert data.against_rest().fires.tolist() == [True, True, False, False]


def test_escapes_in_arff_keep_values_apart(file):
    header = "@relation r\n@attribute a {'x\\ty', xty, 'x y'}\n@attribute class {p, q}\n@data\n"
    data = sep.read_dataset(file(header + "'x\\ty',p\nxty,q\n'x y',q\n", "a.arff"))
    assert len(data.inputs) == 3 and sep.solve(data.against_rest())


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (
            "// half adder\nmodule half(a, b, s);\n  input a, b;\n  output s;\nendmodule\n",
            "Verilog",
        ),
        ("# c17\n\nINPUT(1)\nINPUT(2)\nOUTPUT(3)\n3 = NAND(1, 2)\n", ".bench"),
    ],
)
def test_netlists_are_refused_by_name(file, text, name):
    with pytest.raises(sep.InputError, match=name):
        sep.read(file(text, "circuit.txt"))


def test_a_damaged_zstd_file_is_refused(file):
    with pytest.raises(sep.InputError, match="cannot be unpacked"):
        sep.read(file(zstd.compress(b"0,0,0\n" * 99)[:-3], "table.csv.zst"))


def test_voting_rules_in_braces():
    assert sep.solve("{9: 5, 4, 3, 1}").problem.on == sep.solve("[9; 5, 4, 3, 1]").problem.on
    assert sep.solve("{P,Q}, {R,S}").problem.on == sep.solve("P & Q | R & S").problem.on
    assert sep.solve("Σm{1; 2}").problem.on == sep.solve("xor").problem.on


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("sex,yes,no / f,509,116 / m,398,104", "counts"),
        ("dose,dead,n / 1,0,19 / 2,7,20 / 3,9,20 / 4,20,20", "counts"),
        (
            "flow,loss / 50,1.1 / 50,1.3 / 62,2.4 / 62,2.7 / 80,4.1 / 80,3.2 / 50,1 / 62,2 / 80,4",
            "last",
        ),
        ("sex,grade / m,1.5 / f,2.5 / m,1.5 / f,2.5 / f,1.5 / m,2.5", "last column"),
        (" / ".join(f"{k * 37 % 101 * 991},{'MB'[k % 2]},{k / 8}" for k in range(24)), "--ignore"),
    ],
)
def test_counts_keys_and_predictors_are_not_guessed_at(file, text, cause):
    with pytest.raises(sep.InputError, match=cause):
        sep.read(file(text.replace(" / ", "\n")))


def test_a_typeset_minus_is_the_negative_class(run, file):
    path = file("(5, 2) +\n(1, 3) −\n(4, 4) +\n(0, 1) −\n# end\n")
    assert run("solve", path).stdout.startswith("column 3 = + against −: separable")
