"""Each rule of docs/formats.md, on a file that it reads and on one that it must refuse."""

import bz2
import gzip
from contextlib import suppress
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from xlsxwriter import Workbook

import separability as sep


def lines(text):
    return text.replace(" / ", "\n") + "\n"


def shape(path, **options):
    """The problems' names, the inputs, and the number of rows."""
    problems = sep.read(path, **options)
    first = next(iter(problems.values()))
    return " ".join(problems), " ".join(first.inputs), len(first)


@pytest.mark.parametrize(
    ("content", "wanted"),
    [
        ("A,B,C,S / 0,0,0,0 / 0,1,0,1 / 1,0,0,1 / 1,1,1,0", ("C S", "A B", 4)),
        ("m,a,b,f,g / 0,0,0,0,1 / 1,0,1,1,1 / 2,1,0,1,1 / 3,1,1,0,0", ("f g", "a b", 4)),
        ("1,1,1,0 / 1,0,0,1 / 0,1,0,1 / 0,0,0,0", ("0 1", "x1 x2", 4)),
        ("p,q,u,v / -1,-1,-1,-1 / -1,1,-1,1 / 1,-1,-1,1 / 1,1,1,-1", ("u v", "p q", 4)),
        ("A,B,X,Y / L,L,L,L / L,H,L,H / H,L,L,H / H,H,H,L", ("X Y", "A=H A=L B=H B=L", 4)),
        ("a,b,one,y / 0,0,1,0 / 0,1,1,1 / 1,0,1,1 / 1,1,1,1", ("y", "a b one", 4)),
        ("a,b,y / 0,0,1 / 0,1,1 / 1,0,1 / 1,1,1", ("y", "a b", 4)),
        ("y,a,b / 0,0,0 / 1,0,1 / 1,1,0 / 0,1,1", ("y", "a b", 4)),
        ("u,v,y1,y2 / 0.5,1,0,1 / 2,3,1,1 / 4,1,1,0", ("y1 y2", "u v", 3)),
        ("w,Clase,h / 1,a,2 / 2,b,1 / 3,a,1", ("a b", "w h", 3)),
        ("x,y,kind / 1,0,a / 2,1,b / 3,1,a", ("a b", "x y", 3)),
        ("output,ok / 1.5,a / 2.5,b / 3.5,a", ("a b", "output", 3)),
        ("w,kind,id / 1,a,7 / 2,b,8 / 2,a,9", ("a b", "w", 3)),
        ("name,w,kind / Al,1,a / Bo,2,b / Cy,2,a / Di,3,b", ("a b", "w", 4)),
        ("w,kind,Notes / 1,a, / 2,b,odd / 2,a,", ("a b", "w", 3)),
        ("p,q,u,v / T,T,T,T / T,F,F,T / F,T,F,T / F,F,F,T", ("u v", "p q", 4)),
        ("A,B,FALSE,AND / 0,0,0,0 / 0,1,0,0 / 1,0,0,0 / 1,1,0,1", ("FALSE AND", "A B", 4)),
        (
            "A,B,C,u,v / 0,0,0,1,0 / 0,0,1,0,1 / 0,1,0,1,1 / 0,1,1,1,1 / 1,0,0,0,1",
            ("u v", "A B C", 5),
        ),
        ("a,b,u,v" + " / 0,0,0,0 / 0,1,0,1 / 1,0,0,1 / 1,1,1,0" * 2, ("u v", "a b", 8)),
        ("a,b,OR,XOR / 1,1,1,0 / 0,0,0,0 / 1,0,1,1", ("OR XOR", "a b", 3)),
        ("a,b,type / 0,0,A / 0,1,B / 1,0,B / 1,1,A", ("A B", "a b", 4)),
        ("Inputs,,Output / A,B,Q / 0,0,0 / 0,1,1 / 1,0,1 / 1,1,0", ("Q", "A B", 4)),
        ("|sky|go| / |--|:-:| / |sun|y| / |wet|n| / |sun|n|", ("n y", "sky=sun sky=wet", 3)),
        ("w,k / 1,1A / 2,1B / 3,1A", ("1A 1B", "w", 3)),
        ("1 1:25 2:30 / -1 1:12 2:45", ("-1 1", "x1 x2", 2)),
        ("2019,2020,sold / 1,2,0 / 2,1,1 / 3,3,0", ("0 1", "2019 2020", 3)),
        ("400,550,700,class / 1,2,3,a / 2,1,3,b / 3,3,1,a", ("a b", "400 550 700", 3)),
        ("A,B,F / F,F,F / F,T,T / T,F,T / T,T,F", ("F", "A B", 4)),
        ("s,t,y / F,F,F / F,T,T / T,F,T / T,T,F", ("y", "s t", 4)),
        ("2B,3B,won / 1,2,a / 2,1,b / 3,3,a", ("a b", "2B 3B", 3)),
        ("dull,yes / sunny,no / sunny,no / wet,yes", ("no yes", "x1=dull x1=sunny x1=wet", 4)),
        ("1,2,a / 3,4,b / 5,6,b", ("a b", "x1 x2", 3)),
        ("3,1,oat,rye / 1.5,0 / 2.5,1 / 3.5,1", ("0 1", "x1", 3)),
        ("4 2 2 / 0 0 0 0 / 0 1 0 1 / 1 0 0 1 / 1 1 1 0", ("0 1", "x1 x2", 4)),
        ('w,"note,\nlong",kind / 1,2,a / 2,1,b', ("a b", "w note, long", 2)),
        ("g,y / AA,0 / Aa,1 / BB,0 / Bb,1 / AA,1", ("0 1", "g=AA g=Aa g=BB g=Bb", 5)),
        ("w,y / 1,T / 2,F / 3,N / 4,T", ("F N T", "w", 4)),
        ("w,y / 1,Yes / 2,yes / 3,N / 4,no", ("N Yes", "w", 4)),
        ("w,y / 1,1 / 2,1.0 / 3,-1 / 4,+1", ("-1 1", "w", 4)),
        ("age,y / 10-19,a / 20-29,b / 10-19,b", ("a b", "age=10-19 age=20-29", 3)),
        ("deck,y / 1st,a / 2nd,b / 1st,b", ("a b", "deck=1st deck=2nd", 3)),
        ("a,b,y / 0,0,N / 0,1,X / 1,0,Y / 1,1,Y", ("y", "a b", 3)),
        ("a,b,y / 0,0,O / 0,1,X / 1,0,X / 1,1,O", ("O X", "a b", 4)),
    ],
)
def test_files_with_one_plausible_reading(file, content, wanted):
    assert shape(file(lines(content))) == wanted


FULL = "0,0,1,0 / 0,1,0,1 / 1,0,0,1 / 1,1,0,0"


@pytest.mark.parametrize(
    ("content", "words", "options", "wanted"),
    [
        (f"x1,x2,x3,y / {FULL}", "named like", {"label": "y"}, ("y", "x1 x2 x3", 4)),
        (f"x1,x2,x3,y / {FULL}", "--columns", {"columns": ["x1", "x2"]}, ("x3 y", "x1 x2", 4)),
        (
            "a,b,sum,y / 0,0,0,0 / 0,1,1,1 / 1,0,1,1 / 1,1,2,0",
            "'sum' does not hold 0s and 1s",
            {"columns": ["a", "b"]},
            ("y", "a b", 4),
        ),
        ("class,w,target / a,1,p / b,2,q / b,3,p", "'class' .* or 'target'", {"label": 0}, None),
        ("s,w,k / m,1,1 / f,2,2 / m,3,3 / f,3,1", "'s' .* or 'k'", {"label": "k"}, None),
        ("w,h / 1,0.5 / 2,0.25 / 3,0.5", "measurements", {"label": "h", "categorical": "h"}, None),
        ("w,k / 1,a / 2,a / 3,a", "same value", {"label": "k"}, ("a", "w", 3)),
        ("w,k / 1,a / 2,b / 3,c / 4,d", "too many", {"label": "k"}, ("a b c d", "w", 4)),
        ("w,target,kind / 1,0,a / 2,1,b / 3,0,a", "twice", {"ignore": "kind"}, ("0 1", "w", 3)),
        ("0.5,1,0,0 / 1.5,0,1,0 / 2.5,0,0,1", "one-hot", {"columns": "1"}, ("0 1", "x1", 3)),
        ("who,w,y / Al,1,a / Bo,2,b / Cy,2,a", "--categorical", {"ignore": "who"}, None),
        (
            "f,a,b / 0,0,0 / 0,0,1 / 0,1,0 / 1,1,1",
            "last columns",
            {"columns": ["a", "b"]},
            ("f", "a b", 4),
        ),
        (
            "4,2,a / 1,1,a / 2,1,a / 4,2,b / 6,6,b",
            "a count",
            {"header": False},
            ("a b", "x1 x2", 5),
        ),
        ("0,1,0 / 1.5,2.5,1 / 0.5,1.1,1 / 3.1,3.3,0", "a header", {"header": True}, None),
        (f"x1,x2,x1*x2,y / {FULL}", "product", {"label": "y"}, ("y", "x1 x2 x1*x2", 4)),
        (
            "Class,w,Survived / a,1,no / b,2,yes / c,2,no / a,3,no",
            "or 'Survived'",
            {"label": 2},
            None,
        ),
        ("Example,w,y / 1,5,a / 2,3,b / 3,5,b", "row number", {"ignore": "Example"}, None),
        (",w,y / 0,5,a / 1,3,b / 0,5,b", "row number", {"ignore": 0}, ("a b", "w", 3)),
        ("1,2,3 / 1,1,1 / 5,5,2 / 7,7,3 / 2,2,1", "--no-header", {"header": True}, None),
        ("5,9,u / 1,1,a / 5,5,b / 7,7,a / 2,2,b", "--header", {"header": False}, None),
        ("A,B,C / A,A,B / B,A,C / C,B,B / A,B,C", "--header", {"header": True}, None),
        ("s,y / M,a / m,b / F,a / f,b", "--ignore-case", {"match_case": False}, None),
        ("s,y / M,a / m,b / F,a / F,b", "--match-case", {"match_case": True}, None),
        ("w,d,y / 1,3 kg,a / 2,500 g,b / 3,3 kg,a", "one unit", {"ignore": "d"}, None),
        ("w,d,y / 1,2027-01-04,a / 2,2027-01-05,b", "date", {"categorical": "d"}, None),
        ("w,d,y / 1,4 Jan 2027,a / 2,5 Feb 2027,b", "date", {"ignore": "d"}, None),
        ("w,d,y / 1,10:30,a / 2,11:45,b", "a time", {"ignore": "d"}, None),
        ("ab,y / 00,0 / 01,1 / 10,1 / 11,0", "side by side", {"columns": "ab"}, None),
        ("w;y / 950;a / 1.200;b", "--decimal", {"decimal": ","}, None),
    ],
)
def test_a_doubtful_file_names_the_option_that_settles_it(file, content, words, options, wanted):
    path = file(lines(content))
    with pytest.raises(sep.InputError, match=words):
        sep.read(path)
    assert shape(path, **options) == wanted or wanted is None


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('w,h,y / 1,1,a / 3,3,"b / 4,4,a / 5,5,b" / 6,6,a', "line 3: a quote"),
        ("c,k / red,a / blue,b / c,k / red,b", "line 1.*may be a header"),
        ("c,y / red,no / blue,yes / c,y / red,yes / red,no", "line"),
        ("w,k / five,c / 1,a / 2,b / 3,a", "line 2"),
        ("id,w,y / a,1,0 / b,2,1 / c,2,0 / Total,5,1", "line 5.*sum up"),
        ("c,y / red,a / #blue,b / red,b", "line 3.*row or a comment"),
        ("w,y / 1,a / 2,b # odd / 3,b", "line 3.*comment"),
        ("1 1:2 1:3 / 0 1:1", "line 1: '1:3'"),
        ("0.5 1:2.5 / 1 1:1", "one whole number"),
        ("3 2 1 / 0 0 / 1 / 0 1 / 0", "announces 3"),
        ("@relation r / @attribute k {a,b} / @data / c", "line 4: 'c' is no declared"),
        ('[{"a": 1}]', "JSON"),
        ("PAR1....", "Parquet"),
    ],
)
def test_no_row_is_lost_or_invented(file, content, words):
    with pytest.raises(sep.InputError, match=words):
        sep.read(file(lines(content)))


@pytest.mark.parametrize("form", ["{}°C", "{} kg", "${}", "{}%", "{} €"])
def test_a_unit_that_every_cell_shares_is_read(file, form):
    rows = "".join(f"{form.format(v)},{y}\n" for v, y in (("10", 0), ("20.5", 1), ("30", 0)))
    points = sep.read(file("t,ok\n" + rows))["1"]
    assert [points.point(i) for i in range(3)] == [(10,), (Fraction(41, 2),), (30,)]


ARFF = """% seeds
@RELATION seeds
@attribute 'dry weight' numeric
@attribute size {1, 2, 'no idea'}
@attribute class {oat, rye}
@DATA
1.5, 2, oat % the first
{0 0.1, 2 rye}
3, 'no idea', rye, {5}
"""
WANTED = [(Fraction(3, 2), 0, 1, 0), (Fraction(1, 10), 1, 0, 0), (3, 0, 0, 1)]


def npz(**arrays):
    np.savez("made.npz", **arrays)
    with open("made.npz", "rb") as made:  # noqa: PTH123
        return made.read()


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress])
def test_the_formats_of_courses(file, pack):
    for content in (
        ARFF.encode(),
        b"-1 1:1.5 3:1 # note\n+1 qid:3 1:1e-1 2:1\n1 4:1 1:3\n",
        b"3 4 1\n1.5 0 1 0\n-1\n0.1 1 0 0\n1\n3 0 0 1\n1\n",
        npz(X=np.array(WANTED, np.float32).reshape(3, 2, 2), y=np.array([0, 1, 1])),
    ):
        points = sep.read_dataset(file(pack(content), "data")).against_rest()
        assert [points.point(i) for i in range(3)] == WANTED
        assert points.fires.tolist() == [False, True, True]


def test_archives_that_need_a_choice_or_are_unsafe(file):
    path = file(npz(a=np.eye(3), b=np.eye(3)[:, :2], u=[0, 1, 1], v=[1, 0]), "d.npz")
    with pytest.raises(sep.InputError, match="--label"):
        sep.read(path)
    with pytest.raises(sep.InputError, match="--columns"):
        sep.read(path, "u")
    assert shape(path, label="u", columns="b") == ("u", "x1 x2", 3)
    with pytest.raises(sep.InputError, match="cannot be read"):
        sep.read(file(npz(X=np.array([{}, {}]), y=[0, 1])))
    with pytest.raises(sep.InputError, match="cannot be unpacked"):
        sep.read(file(gzip.compress(ARFF.encode())[:-9]))
    with pytest.raises(sep.InputError, match=r"Points\(X, y\)"):
        sep.read_dataset(pd.DataFrame({"a": [1]}))


def workbook(cell, hidden=False):
    with Workbook("data.xlsx") as book:
        for name in ("Data", "Old")[: 1 + hidden]:
            page = book.add_worksheet(name)
            for i, row in enumerate([("w", "y"), (1.125, "a"), ("2,5", "b"), (3, name)]):
                page.write_row(i, 0, row)
            cell(book, page)
        if hidden:
            page.hide()
    return "data.xlsx"


def test_workbooks_with_traps(here):
    path = workbook(lambda book, page: None, hidden=True)
    assert sep.read(path)["a"].point(0) == (Fraction(9, 8),)
    assert "Old" in sep.read(path, sheet="Old")
    with pytest.raises(sep.InputError, match="A2 was never calculated"):
        sep.read(workbook(lambda book, page: page.write_formula(1, 0, "=1+1")))
    for value, style in (
        (1e18, "[h]:mm"),
        (-1e12, "[h]:mm"),
        (2958466.5, "yyyy-mm-dd"),
        (9e7, "d"),
    ):

        def absurd(book, page, value=value, style=style):
            page.write_number(1, 1, value, book.add_format({"num_format": style}))

        with suppress(sep.InputError):
            assert len(sep.read(workbook(absurd), label="y")) == 3
