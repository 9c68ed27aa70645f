from fractions import Fraction

import numpy as np
import pytest
from xlsxwriter import Workbook

import separability as sep
from separability.readers.files import read_file

ROWS = [
    ("1.5", "-2", "sí"),
    ("0.1", "3.25", "no"),
    ("1200", "0", "sí"),
    ("7", "0.5", "no"),
    ("2.75", "8", "no"),
]
CLEAN = "año,size,ok\n" + "".join(",".join(row) + "\n" for row in ROWS)
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")


def contents(points):
    return points.inputs, [(*points.point(i), points.label(i)) for i in points.rows]


WANTED = ("año", "size"), [(Fraction(a), Fraction(b), c == "sí") for a, b, c in ROWS]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        SEMICOLONS,
        SEMICOLONS.replace("1200", "1.200"),
        "sep=;\n" + SEMICOLONS,
        CLEAN.replace("1200", '"1,200.0"'),
        CLEAN.replace("1200", "1.2E+03").replace("-", "−"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "   "),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("\n", "\n\n,,\n"),
        "".join(f",{line}\n" for line in CLEAN.splitlines()),
        "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()),
        "".join("| " + line.replace(",", " | ") + " |\n" for line in CLEAN.splitlines()).replace(
            "\n", "\n|---|---|---|\n", 1
        ),
        "Measurements of spring, 2026\n\n" + CLEAN,
        "Measurements,,\nRows,5,\n" + CLEAN,
        CLEAN.replace("\n", "\ncm,cm,\n", 1),
        "# " + CLEAN + "# the end\n",
        CLEAN.replace("no\n", "NO\n", 1),
        CLEAN.replace("no\n", "N\n", 1),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        "2024\n" + CLEAN,
        "".join(f"{f'#{i}' if i else 'id'},{row}\n" for i, row in enumerate(CLEAN.splitlines())),
    ],
    ids=range(27),
)
def test_files_as_people_save_them(file, content):
    assert contents(sep.read(file(content))["sí"]) == WANTED


def test_workbooks(here):
    with Workbook("data.xlsx") as book:
        book.add_worksheet("Notes").write(0, 0, "See the next sheet")
        page = book.add_worksheet("Data")
        page.write_row(2, 1, ["año", "size", "ok"])
        for i, (a, b, c) in enumerate(ROWS):
            page.write_row(3 + i, 1, [float(a), float(b), c])
    points = sep.read("data.xlsx")["sí"]
    assert contents(points) == WANTED
    assert points.row_name(0) == "4"


@pytest.mark.parametrize(
    ("yes", "no"), [("1", "0"), ("TRUE", "False"), ("V", "F"), ("sí", "no"), ("T", "f")]
)
@pytest.mark.parametrize("header", ["", "p,q,out\n"])
def test_truth_tables_in_any_words_and_order(file, yes, no, header):
    rows = "1,0,1\n0,0,0\n1,1,0\n0,1,0\n".replace("1", yes).replace("0", no)
    assert list(sep.read(file(header + rows)).values()) == [sep.TruthTable("0010")]


def test_partial_tables_and_repeated_rows(file):
    assert sep.read(file("a,b,y\n0,0,0\n0,1,X\n1,1,1\n")) == {"y": sep.TruthTable("0xx1")}
    assert sep.solve(file("a,b,y\n0,0,0\n1,1,1\n0,0,1\n")).proof.rows == [0, 2]


def test_choosing_columns(file):
    path = file("kind,a,colour,b\nx,1,red,5\ny,2,Blue,6\nx,3,RED,7\nz,4,blue,8\n")
    assert sep.read(path, "KIND", "x")["x"].inputs == ("a", "colour=Blue", "colour=red", "b")
    assert list(sep.read(path, 0)) == ["x", "y", "z"]
    assert sep.read(path, "1", columns=["b"])["x"].inputs == ("b",)
    assert sep.read(path, "kind", ignore="colour")["x"].inputs == ("a", "b")
    assert sep.read(path, "kind", columns=["a"], categorical=["a"])["x"].dimension == 4


def numbered(header, ids):
    return header + "".join(f"{k},{i % 3}.5,{'ab'[i >= 15]}\n" for i, k in enumerate(ids))


@pytest.mark.parametrize("name", ["Id", "patient_id", "", "Unnamed: 0", "#", "Nº", "index"])
def test_a_named_identifier_is_left_out(file, name):
    reading = read_file(file(numbered(f"{name},x,y\n", range(1, 31))))
    assert "identifier" in reading.summary
    assert not sep.solve(reading.problems["a"])


@pytest.mark.parametrize("header", ["", "k,x,y\n"])
@pytest.mark.parametrize("ids", [range(30), range(30, 0, -1), range(1000, 1090, 3)])
def test_an_unnamed_row_number_is_refused(file, header, ids):
    path = file(numbered(header, ids))
    with pytest.raises(sep.InputError, match="row number"):
        sep.read(path)
    assert sep.solve(sep.read(path, columns=["1", "2"])["a"])


@pytest.mark.parametrize(
    ("content", "words"),
    [
        *[
            (CLEAN.replace("3.25", cell), "line 3, column 'size'")
            for cell in (
                "?",
                "NA",
                "nan",
                "",
                "inf",
                "3.2.5",
                "3 kg",
                "five",
                "1e9999999",
                "9" * 5000,
            )
        ],
        *[
            (CLEAN.replace("1.5,-2,sí", row), "line 2, column")
            for row in ("<0.1,<0.1,sí", "1.9*,1.9*,new", "<0.1,,no", "low,low,no")
        ],
        ("dose,outcome\n<0.1,1\n1,0\n2.5,0\n5,1\n6,1\n", "line 2, column 'dose'"),
        ("<0.1,b\n1,a\n2.5,a\n5,b\n6,b\n", "line 1"),
        (CLEAN.replace("1.5,", "oops,"), "line 2, column 'año'"),
        (CLEAN.replace("año,size,ok\n1.5", "oops"), "line 1"),
        (CLEAN.replace("7,", "7,7,"), "line 5 has 4 cells"),
        (CLEAN.replace("7,", ""), "line 5"),
        ("0,0\n0,1,1\n1,0,1\n1,1,0\n", "line 1 has 2 cells"),
        ("a,b\n1,2,x\n3,4,y\n5,6,x\n", "line 1 has 2 cells"),
        (CLEAN + "Total,9.75,\n", "line 7"),
        ('a,y\n"1,200",p\n7,q\n', "--decimal"),
        ("a,y\n" + "".join(f"1,{k}.5\n" for k in range(40)), "--label"),
        ("", "empty"),
        ("a,b,y\n", "no rows"),
        ("5\n6\n", "column of labels"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a picture"),
        (b"\0\1\2\3\xff", "not text"),
        (b"PK\x03\x04 broken", "workbook"),
    ],
    ids=lambda value: str(value)[-12:],
)
def test_bad_files_name_the_cause(file, content, words):
    with pytest.raises(sep.InputError, match=words):
        sep.read(file(content))


def test_incomplete_rows_go_only_when_asked(file):
    points = sep.read(file(CLEAN.replace("3.25", "NA")), skip_incomplete=True)["sí"]
    assert points.lines.tolist() == [2, 4, 5, 6]


def large(style, delimiter=",", rows=6000):
    X = np.random.default_rng(0).normal(size=(rows, 4)) * 20
    lines = [delimiter.join([*(style % v for v in x), "ab"[int(x[0] > x[1])]]) for x in X]
    return "Title\n" + delimiter.join("pqrsy") + "\n" + "\n".join(lines) + "\n"


@pytest.mark.parametrize(
    "line", ["1,?,3,4,a", "1,2,3,a", "1,2,3,4,", "1,nan,3,4,a", "1,1e-9999999,3,4,a"]
)
def test_a_fault_deep_in_a_large_file_is_placed(file, line):
    with pytest.raises(sep.InputError, match="line 6003"):
        sep.read(file(large("%.3f") + line + "\n"))


def test_digits_past_a_float_decide(file):
    tail = "0.10000000000000000001,0.1,0,0,b\n0.1,0.10000000000000000001,0,0,a\n"
    assert sep.solve(file(large("%.6f") + tail))
