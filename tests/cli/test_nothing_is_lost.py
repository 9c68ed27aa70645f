import os
import subprocess
import sys
from pathlib import Path

import pytest

import separability as sep
from separability.support.saving import write_files

TABLE = "a,b,y\n0,0,0\n0,1,1\n1,0,1\n1,1,1\n"


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("solve --certificate f.csv g.txt", "not a separability-certificate"),
        ("solve xor --certificate class/set.json", "not a separability-certificate"),
        ("explain g.txt -o link.txt", "is the input"),
        ("explain xor -o g.txt", "is not a report"),
        ("train f.csv -o g.txt", "is not a report"),
        ("explain xor -o class/key.txt", "is not a report"),
        ("plot drawn.svg -o drawn.svg", "is the input"),
        ("exercises 2 --seed 1 -o class", "a different set"),
        ("exercises names/key.txt --format txt -o names", "is the input"),
        ("mark class class/key-answers.csv -o .", "is not a table of these marks"),
    ],
)
def test_no_command_replaces_its_input_or_another_kind_of_file(run, file, here, arguments, words):
    for name in ("f.csv", "g.txt", "drawn.svg", "marks.csv"):
        file(TABLE, name)
    (here / "link.txt").hardlink_to("g.txt")
    (here / "names").mkdir()
    file("Student A\nStudent B\n", "names/key.txt")
    run("exercises", 2, "-o", "class", "--format", "txt", "--spreadsheet", "csv")
    (here / "class/answers.csv").unlink()
    before = snapshot(here)
    assert words in run(*arguments.split(), status=2).stderr
    assert snapshot(here) == before


def test_standard_input_is_an_input_too(file):
    path = file("0110\n", "d.html")
    with path.open() as source:
        command = [sys.executable, "-m", "separability", "explain", "-", "-o", path]
        done = subprocess.run(command, stdin=source, capture_output=True, text=True)
    assert (done.returncode, path.read_text()) == (2, "0110\n")


def test_a_command_may_replace_its_own_kind_of_file(run):
    for problem in ("xor", "or"):
        run("solve", problem, "--certificate", "c.json")
        for name in ("r.txt", "r.md", "r.html", "r.tex"):
            run("explain", problem, "-o", name, "--lang", "es")
            run("train", problem, "-o", name)
    assert list(sep.load_certificates("c.json")) == ["or"]


def test_files_are_replaced_all_or_not_at_all(here, monkeypatch):
    for name in "ab":
        Path(name).write_text("old")
    Path("twin").hardlink_to("a")
    before, replace = snapshot(here), Path.replace

    def locked(draft, target):
        if target.name == "b":
            raise PermissionError(13, "in use")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", locked)
    with pytest.raises(sep.InputError, match="cannot write b: in use"):
        write_files(dict.fromkeys(map(Path, ("a", "new/c", "b")), b"new"))
    assert snapshot(here) == before


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
def test_links_and_permissions_survive(here):
    for name in ("real", "first", "locked"):
        Path(name).write_text("old")
    Path("link").symlink_to("real")
    Path("second").hardlink_to("first")
    Path("real").chmod(0o600)
    Path("locked").chmod(0o444)
    write_files({Path("link"): b"new", Path("first"): b"new"})
    assert Path("link").is_symlink() and Path("real").stat().st_mode & 0o777 == 0o600
    assert Path("real").read_text() == Path("second").read_text() == "new"
    with pytest.raises(sep.InputError, match="read-only"):
        write_files({Path("real"): b"newer", Path("locked"): b"newer"})
    assert Path("real").read_text() == "new" and len(list(here.iterdir())) == 5


def test_calls_that_make_no_sense_get_a_message(run):
    run("plot", "xx")
    with pytest.raises(sep.InputError, match="trace"):
        sep.animate(sep.train_mlp("xor"), "a.gif")
    with pytest.raises(sep.InputError, match="only neurons and proofs"):
        sep.save_certificates({"xor": sep.smallest_network("xor").network}, "c.json")
