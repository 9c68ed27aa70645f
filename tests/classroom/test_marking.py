"""Marking loses no grade, edit or upload, and returns feedback to the right student."""

import io
import json
import random
import zipfile
from pathlib import Path

import pytest

import separability as sep
from tests.classroom.test_hand_ins import CANVAS, MOODLE, answer_file, read_csv, zipped

LATER = "2027-03-02T10:00:00Z"
ONE_LINE = {"1": {"answer": {"t": "1"}}}


def moodle(name, participant, file="a.json"):
    return f"{name}_{participant}_assignsubmission_file/{file}"


def spoilt(drawn, label):
    return answer_file(drawn, label, LATER, answers=ONE_LINE)


def mark(drawn, files, folder=None, format="txt"):
    Path("all.zip").write_bytes(zipped(files))
    return sep.mark(drawn, "all.zip", folder, format)


def returned(path="out/feedback.zip"):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def page(name):
    return Path(f"out/feedback/{name}.txt").read_bytes()


@pytest.fixture
def pair(here):
    return sep.exercises(["Uno Año", "Dos Día"])


@pytest.mark.parametrize("roster", [MOODLE, CANVAS], ids=["moodle", "canvas"])
def test_the_import_has_only_those_who_were_marked(file, roster):
    drawn = sep.exercises(file(roster))
    first, second, *_ = drawn.sheets
    mark(drawn, {"a": spoilt(drawn, first), "b": answer_file(drawn, second)[:-9]}, "out")
    rows = [row for row in read_csv("out/to-import.csv")[1:] if "Points Possible" not in row[0]]
    assert rows == [[*drawn.students[0].cells, "0"]]


@pytest.mark.parametrize("ending", ["file/", "file_/", "file_"])
def test_feedback_goes_back_to_moodle(file, ending):
    drawn = sep.exercises(file(MOODLE))
    first, second, _ = drawn.sheets
    files = {
        f"Student Á_5_assignsubmission_{ending}a.json": answer_file(drawn, second),
        f"Student Á_6_assignsubmission_{ending}a.json": answer_file(drawn, first),
    }
    assert not mark(drawn, files, "out").notices
    folder = ending.rstrip("/")
    assert returned() == {
        f"Student Á_5_assignsubmission_{folder}/feedback.txt": page("student-a-008"),
        f"Student Á_6_assignsubmission_{folder}/feedback.txt": page("student-a-007"),
    }


def test_feedback_goes_back_to_canvas(file):
    drawn = sep.exercises(file(CANVAS))
    files = {
        "ástudent_101_9001_a.json": answer_file(drawn, next(iter(drawn.sheets))),
        "ástudent_LATE_103_9002_scan_1_2.pdf": b"%PDF\0",
    }
    mark(drawn, files, "out")
    assert returned() == {
        "ástudent_101_9001_feedback.txt": page("a-student-a001"),
        "ástudent_LATE_103_9002_feedback.txt": page("a-student-a003"),
    }
    with pytest.raises(sep.InputError, match="holds feedback"):
        sep.mark(drawn, "out/feedback.zip")


def test_other_zips_get_no_zip_back(pair):
    own = answer_file(pair, "Uno Año")
    assert not mark(pair, {"week_3_2027_all/a.json": own}, "out").notices
    assert not Path("out/feedback.zip").exists()
    mark(pair, {moodle("Uno Año", 1): own}, "out")
    assert "from an earlier run" in mark(pair, {"a.json": own}, "out").notices[0]


@pytest.mark.parametrize("record", ["whole", "absent", "damaged"])
def test_edits_are_kept(pair, record):
    files = {moodle("Uno Año", 1): answer_file(pair, "Uno Año")}
    mark(pair, files, "out")
    edited = [Path("out", name) for name in ("marks.csv", "feedback/uno-ano.txt", "summary.txt")]
    for path in edited:
        path.write_bytes(path.read_bytes() + b"See me.")
    if record == "absent":
        Path("out/.written.json").unlink()
    if record == "damaged":
        Path("out/.written.json").write_text('{"format"')
    files[moodle("Dos Día", 2)] = answer_file(pair, "Dos Día")
    for _ in range(2):
        marks = mark(pair, files, "out")
        assert all(path.read_bytes().endswith(b"See me.") for path in edited)
        assert record != "whole" or set(marks.kept) == set(edited)
        assert "marks.new.csv" in str(marks.summary())
        assert [row[-3] for row in read_csv("out/marks.new.csv")[1:]] == ["3", "3"]
        archive = marks.kept.get(Path("out/feedback.zip"), "out/feedback.zip")
        assert returned(archive)[moodle("Uno Año", 1, "feedback.txt")].endswith(b"See me.")


def test_the_new_file_can_be_edited_or_accepted(pair):
    table, new = Path("out/marks.csv"), Path("out/marks.new.csv")
    files = {"a": answer_file(pair, "Uno Año")}
    mark(pair, {"a": spoilt(pair, "Uno Año")}, "out")
    table.write_text("mine")
    assert mark(pair, files, "out").kept == {table: new}
    new.replace(table)
    assert not mark(pair, files | {"b": answer_file(pair, "Dos Día")}, "out").kept
    for path in (table, new):
        path.write_text("mine")
    assert mark(pair, files, "out").kept == {table: Path("out/marks.new-2.csv")}
    assert table.read_text() == new.read_text() == "mine"


def test_a_newer_record_is_refused(pair):
    mark(pair, {"a": ""}, "out")
    record = Path("out/.written.json")
    record.write_text(json.dumps(json.loads(record.read_text()) | {"version": 2}))
    with pytest.raises(sep.InputError, match="upgrade"):
        mark(pair, {"a": ""}, "out")


@pytest.mark.parametrize("name", [".answers.json", "~$a.json", "._a", ".work/a", "Thumbs.db"])
def test_litter_is_told_by_content(pair, name):
    litter = {
        "__MACOSX/x/._a.json": b"\0\5\x16\7\0\2",
        "fork.json": b"\0\5\x16\7\0\2",
        ".DS_Store": b"\0\0\0\1Bud1",
        "~$answers.xlsx": b"\3Uno".ljust(55) + b"\3\0U\0n\0o\0".ljust(110),
        "desktop.ini": "[.ShellClassInfo]\r\n".encode("utf-16"),
    }
    marks = mark(pair, litter | {name: answer_file(pair, "Uno Año")})
    assert marks.totals["Uno Año"] == 3 and not marks.notices
    assert "damaged" in mark(pair, {name: answer_file(pair, "Uno Año")[:50]}).notices[0]


@pytest.mark.parametrize("method", ["STORED", "DEFLATED", "BZIP2", "LZMA", "ZSTANDARD"])
def test_a_damaged_zip_stops_nothing(pair, method):
    whole, draw = io.BytesIO(), random.Random(method)
    with zipfile.ZipFile(whole, "w", getattr(zipfile, f"ZIP_{method}")) as archive:
        archive.writestr("a.json", answer_file(pair, "Dos Día"))
    for _ in range(20):
        content = bytearray(whole.getvalue())
        start = draw.randrange(len(content))
        content[start : start + 8] = draw.randbytes(8)
        marks = mark(pair, {"a": answer_file(pair, "Uno Año"), moodle("Dos Día", 2): content})
        assert marks.totals["Uno Año"] == 3
        assert marks.totals["Dos Día"] == 3 or list(marks.unusable) == ["Dos Día"]


def test_a_damaged_zip_among_named_files_stops_nothing(pair, file):
    given = [file(answer_file(pair, "Uno Año")), file(zipped({"a": "b"})[:40], "cut.zip")]
    marks = sep.mark(pair, given)
    assert marks.totals["Uno Año"] == 3 and "damaged" in marks.notices[0]
    with pytest.raises(sep.InputError, match="fetch it again"):
        sep.mark(pair, given[1])


@pytest.mark.parametrize("fault", ["scan", "cut", "loose", "lines", "classmate"])
def test_a_student_is_told_that_the_upload_was_unreadable(pair, fault):
    content = {
        "scan": b"%PDF\0",
        "lines": "student,exercise,part,w1,t,rows\nMe,1,answer,1,1,",
        "classmate": answer_file(pair, "Dos Día"),
    }.get(fault, answer_file(pair, "Uno Año")[:-9])
    marks = mark(pair, {"work" if fault == "loose" else moodle("Uno Año", 1, "work"): content})
    told = str(marks.feedback("Uno Año"))
    assert "(work) could not be read" in told and "There is no answer" not in told
    assert "There is no answer" in str(marks.feedback("Dos Día"))
    assert "nothing that could be marked: Uno Año" in str(marks.summary())


def test_an_emptier_later_file_is_reported(pair):
    full = {"old": answer_file(pair, "Uno Año")}
    notice = mark(pair, full | {"new": spoilt(pair, "Uno Año")}).notices[1]
    assert "lacks answers" in notice and "1 in new" in notice
    blank = mark(pair, full | {"new": answer_file(pair, "Uno Año", LATER, answers={})})
    assert blank.totals["Uno Año"] == 3 and "Marked: old" in blank.notices[0]
    assert "lacks" not in str(
        mark(pair, full | {"new": answer_file(pair, "Uno Año", LATER)}).notices
    )


@pytest.mark.parametrize(
    "own", ["Uno OAño", "Uno O Año", "OAño Uno", "Uno J. OAño", "Uno Tres OAño", "Participant"]
)
@pytest.mark.parametrize("other", ["Dos Día", "Dos M. Día", "Participant"])
def test_a_students_own_upload_wins(here, own, other):
    drawn = sep.exercises(["Uno O'Año", "Dos M. Día"])
    files = {
        moodle(other, 2, "copy.json"): spoilt(drawn, "Uno O'Año"),
        moodle(other, 2): answer_file(drawn, "Dos M. Día"),
        moodle(own, 1): answer_file(drawn, "Uno O'Año"),
    }
    marks = mark(drawn, files)
    assert list(marks.totals.values()) == [3, 3] and "copy.json was not marked" in marks.notices[0]
    assert marks.recipients == {moodle(own, 1, ""): "Uno O'Año", moodle(other, 2, ""): "Dos M. Día"}


def test_a_name_inside_a_students_zip_does_not_count(pair):
    inner = zipped({moodle("Uno Año", 1): spoilt(pair, "Uno Año")})
    files = {"diados_2_8_a.zip": inner, "anouno_1_9_a.json": answer_file(pair, "Uno Año")}
    assert mark(pair, files).totals["Uno Año"] == 3


def test_uploads_in_doubt_are_reported(pair):
    files = {moodle("Participant", k): answer_file(pair, "Uno Año") for k in (1, 2)}
    marks = mark(pair, files | {moodle("Participant", 3): answer_file(pair, "Dos Día")})
    assert marks.recipients == {moodle("Participant", 3, ""): "Dos Día"}
    assert "→ Dos Día" in marks.notices[0] and "not clear who" in marks.notices[1]


@pytest.mark.parametrize("own", ["Uno Año", "Uno J. Año"])
def test_a_longer_name_does_not_displace_a_student(pair, own):
    files = {
        moodle("Uno Año Día", 2, "copy.json"): spoilt(pair, "Uno Año"),
        moodle("Uno Año Día", 2): answer_file(pair, "Dos Día"),
        moodle(own, 1): answer_file(pair, "Uno Año"),
    }
    marks = mark(pair, files)
    assert list(marks.totals.values()) == [3, 3] and "→ Dos Día" in marks.notices[1]


def test_a_late_file_erases_no_earlier_marks_or_feedback(pair):
    mark(pair, {"a": answer_file(pair, "Uno Año")}, "out")
    before = page("uno-ano"), Path("out/marks.csv").read_bytes()
    for _ in range(2):
        late = mark(pair, {"b": answer_file(pair, "Dos Día")}, "out")
        assert (page("uno-ano"), Path("out/marks.csv").read_bytes()) == before
        assert "marked here before" in late.notices[0] and b"3 out of 3" in page("dos-dia")
