from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

import separability as sep

PLA = ".i 2\n.o 1\n.type {}\n.ilb a b\n.ob out\n00 1 # a comment\n01|0\n10 -\n.e\n"
LOGISIM = "# note\n\nA[1..0] | y D[3..0]\n~~~~~~~~\n0- | 1 a\n10 | 0 x\n11 | - 0001\n"
LOGISIM_CSV = '"A[1..0]",,"|","S[1..0]",\n0,-,"|",1,0\n1,0,"|",0,x\n'


def tables(path):
    return {name: str(table) for name, table in sep.read(path).items()}


@pytest.mark.parametrize(
    ("kind", "table"),
    [("f", "1000"), ("fd", "10x0"), ("fr", "10xx"), ("fdr", "10xx"), ("r", "1011"), ("dr", "10x1")],
)
def test_pla_types(file, kind, table):
    assert tables(file(PLA.format(kind), "no-extension")) == {"out": table}


def test_a_dont_care_beats_on_and_outputs_are_numbered(file):
    assert tables(file(".i 2\n.o 2\n-- 1~\n11 -4\n")) == {"0": "111x", "1": "0001"}


def test_a_sparse_pla_of_many_inputs(file):
    points = sep.read(file(f".i 64\n.o 1\n.type fr\n{'0' * 64} 0\n{'1' * 62}-- 1\n"))["0"]
    assert (len(points), points.dimension, sep.solve(points).separable) == (5, 64, True)


def test_truth_files(file):
    assert tables(file("0010\n1110\n", "f.truth")) == {"0": "0010", "1": "0111"}
    assert tables(file("0010\n01x1\n", "f.txt")) == {"0": "0010", "1": "01x1"}


def test_logisim(file):
    assert tables(file(LOGISIM)) == {
        "y": "110x",
        "D[3]": "11x0",
        "D[2]": "00x0",
        "D[1]": "11x0",
        "D[0]": "00x1",
    }
    assert tables(file(LOGISIM_CSV)) == {"S[1]": "110x", "S[0]": "00xx"}


@pytest.mark.parametrize(
    "content",
    [
        "a title\n.i 2\n.o 1\n.p 9\n.unknown 3\n11 1\n.e\n",
        ".mv 3 2 1\n11|1 ?0 1\n",
        ".i 2\n.o 1\n.ilb a#\nb # two names\n.phase 0\n1\n1 1\n",
        "a b | q\n=== ===\n0 - | F\nT F | F\nT T | T\n",
        "0 0 | 0\n0 1 | 0\n1 0 | 0\n1 1 | 1\n",
    ],
    ids=range(5),
)
def test_all_that_the_tools_take(file, content):
    assert list(tables(file(content)).values()) == ["0001"]


def test_an_inverted_output_says_so(run, file):
    path = file(".i 2\n.o 2\n#.phase 10\n11 11\n.e\n", "f.pla")
    assert [table.caveats.inverted for table in sep.read(path).values()] == [False, True]
    assert "output 1: separable (the output is inverted)" in run("solve", path).stdout
    assert "inverted" in run("explain", path, "--label", 1).stdout


def test_digital_reads_unlisted_rows_as_0(file):
    path = file("A,B,,Y\n0,0,,0\n0,1,,1\n1,0,,1\n")
    assert tables(path) == {"Y": "0110"}
    assert str(sep.read(path, unlisted="x")["Y"]) == "011x"


def test_digitals_two_exports(file):
    assert tables(file("A,B,,Y\n0,0,,0\n0,1,,1\n1,0,,X\n1,1,,0\n")) == {"Y": "01x0"}
    assert tables(file("A,B,,Y,Z\n1,X,,1,0\nX,1,,0,1\n")) == {"Y": "0011", "Z": "0101"}
    assert tables(file("A,B,,Y\n0,1,,1\n1,0,,1\n")) == {"Y": "0110"}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (".i 20000\n.o 1\n", "limit"),
        ("0x10\n0x11\n0x01\n", "may be hexadecimal"),
        ("Winning coalitions\nA, B\nLosing coalitions\nA, C\n", "line 3"),
        ("Winning coalitions\nAB\nAC\nBCD\n", "one member or several"),
        ("Winning coalitions\nA B\nA C\nB, C, D\n", "one member or several"),
        ("Winning coalitions\n1,1,0\n1,0,1\n", "twice"),
        (".i 2\n.o 1\n0 1\n11 1\n", "line 3"),
        (".i 2\n.o 1\n.p 3\n11 1\n", "announces 3"),
        (".i 2\n.o 1\n.type fr\n1- 1\n11 0\n", "lines 4 and 5"),
        (".i 2\n.o 1\n.mv 3 0\n", "not supported"),
        (LOGISIM.replace("10 |", "12 |"), "line 6"),
        ("0110\n011\n", "line 2"),
        ("0\n1\n1\n0\n", "rows of one table"),
    ],
    ids=range(13),
)
def test_bad_circuits(file, content, words):
    with pytest.raises(sep.InputError, match=words):
        sep.read(file(content))


STORED = Path(__file__).parents[1] / "stored"
PIECES = [
    *"01-x|~,;\t \n\n\"'.#[]{}():e/+&!²٣\\\r\0",
    "9" * 30,
    "1e999",
    ".i ",
    "null",
    "NA",
    " or ",
    "[]",
]


def mutated(text, rng):
    for _ in range(rng.randint(1, 5)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(["", *PIECES]) + text[at + rng.choice([0, 0, 1, 2, 9]) :]
    return text


@pytest.mark.parametrize(
    ("sample", "load"),
    [
        *[
            (text, sep.read)
            for text in (
                PLA.format("fr"),
                LOGISIM,
                LOGISIM_CSV,
                "A,B,,Y\n1,X,,1\n0,1,,1\n",
                "0110\n0001\n",
            )
        ],
        ("t\na;b;c;y\n1,5;2;u;p\n3;4e1;v;q\n0;1;u;p\n", sep.read),
        ("0,0,0\n0,1,1\n1,0,x\n", sep.read),
        ("a & !(b -> c') + [1 xor d]", lambda path: sep.solve(path.read_text())),
        ("[3; 2, 1/2, 1]", lambda path: sep.solve(path.read_text())),
        ((STORED / "certificate-1.json").read_text(), lambda path: sep.verify("xor", path)),
        ((STORED / "exercises-1.json").read_text(), sep.ExerciseSet.load),
        *[
            ((STORED.parent / "inputs" / name).read_text("utf-8"), sep.read)
            for name in ("seeds.arff", "sparse.libsvm", "fann.data", "gates.md", "all-words.csv")
        ],
        ("f(a,b,c) = Σm(1,3) + d(0)", lambda path: sep.solve(path.read_text("utf-8"))),
    ],
    ids=range(17),
)
def test_random_damage_raises_only_our_errors(file, sample, load):
    rng, survived = Random(sample), 0
    for _ in range(400):
        with suppress(sep.InputError):
            load(file(mutated(sample, rng)))
            survived += 1
    assert 0 < survived < 400
