"""From a course system's export, through what students hand in, to the file that it imports."""

import csv
import io
import json
import shutil
import zipfile
from pathlib import Path

import pytest
from pypdf import PdfReader

import separability as sep
from separability.classroom.marking import collecting
from separability.locales import language

STORED = Path(__file__).parents[1] / "stored"
EXAMPLE = Path(__file__).parents[2] / "examples/assignment.toml"
MOODLE = """"First name","Last name","ID number",Institution,"Email address","Quiz (Real)"
Student,Á,007,U,a1@uni.example,5
Student,Á,008,U,a2@uni.example,-
Student,B,,U,b@uni.example,-
"""
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,HW1 (101),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Á, Student",101,A001,a1,NN-1,,
"Á, Student",103,A003,b,NN-1,,
"Student, Test",999,,abc,NN-1,,
"""


def read_csv(path):
    return list(csv.reader(io.StringIO(Path(path).read_text("utf-8-sig"))))


def key_of(drawn, label):
    words = language(drawn.lang)
    return {k: e.answer_key(e.voice(words)) for k, e in enumerate(drawn.sheets[label], 1)}


def answer_file(drawn, label, saved="2027-03-01T10:00:00Z", **changes):
    envelope = {"format": "separability-answers", "version": 1, "student": label, "saved": saved}
    own = {"sheet": drawn.fingerprint(label), "answers": key_of(drawn, label)}
    return json.dumps(envelope | own | changes)


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, each in files.items():
            archive.writestr(name, each)
    return content.getvalue()


def test_the_whole_way_in_a_browser(chromium, run, file, here):
    run("exercises", file(MOODLE), "--assignment", EXAMPLE, "-o", "set")
    drawn, page, handed_in = sep.ExerciseSet.load("set"), chromium.page, {}
    for label, name in zip(drawn.sheets, ["student-a-007", "student-a-008"], strict=False):
        chromium.open(here / f"set/sheets/{name}.html")
        assert not chromium.clipped() and not any(chromium.each("input", "e.value"))
        for number, parts in key_of(drawn, label).items():
            for part, cells in parts.items() if name.endswith("7") or number == 8 else ():
                for column, text in cells.items():
                    where = f'[data-group="{number}"][data-part="{part}"][data-column="{column}"]'
                    page.fill(where, text)
        page.reload()  # the draft comes back
        assert not chromium.each("[aria-invalid=true]")
        with page.expect_download() as download:
            chromium.button("Save my answers")
        renamed = f"Student Á_{name[-1]}_assignsubmission_file/homework (1).txt"
        handed_in[renamed] = download.value.path().read_bytes()
    result = run("mark", "set", file(zipped(handed_in), "course.zip"))
    assert "1 student has no answers: Student B (b@uni.example)" in result.output
    assert read_csv("marks/to-import.csv") == [
        [
            "First name",
            "Last name",
            "ID number",
            "Institution",
            "Email address",
            drawn.assignment.title,
        ],
        ["Student", "Á", "007", "U", "a1@uni.example", "14"],
        ["Student", "Á", "008", "U", "a2@uni.example", "3"],
    ]


ENTRIES = {
    "w1": ["-0,5", "w1=1/3", "−.5", "one", "1.2.3", "1 2"],
    "rows": ["0 3 4 7", "000, 011", "(0, 1, 1)", "8", "some", "012"],
    "inequality": [
        "w1+w2>t",
        "0(w1) + 1(w2) <= θ",
        "-w1(2) + w2.1 > -(t)",
        "w1 > ",
        "w1 = t",
        "x1 > t",
    ],
}


def test_the_page_reads_what_marking_reads(browser, here):
    drawn = sep.exercises(["S"], "set", kinds=["inequalities"])
    for column, entries in ENTRIES.items():
        part = "row 000" if column == "inequality" else "answer"
        for entry in entries:
            browser.open(here / "set/sheets/s.html")
            browser.js(f"""(e => (e.value = {entry!r}, e.dispatchEvent(new Event("change"))))
                (document.querySelector('[data-column="{column}"]'))""")
            cells = {"w1": "1", "w2": "1", "w3": "1", "t": "1"} if column == "w1" else {}
            answers = {"1": {part: cells | {column: entry}}}
            (here / "a.json").write_text(answer_file(drawn, "S", answers=answers))
            is_unreadable = "cannot be read" in str(sep.mark(drawn, "a.json").notices)
            assert any(browser.each("[role=alert]")) == is_unreadable == (entry in entries[3:])


def test_every_printed_page_has_the_name(chromium, here):
    for kind in ("html", "pdf"):
        sep.exercises(["Uno", "Dos"], kind, format=kind, assignment=EXAMPLE)
    printed = [Path("pdf/all-sheets.pdf").read_bytes(), Path("pdf/sheets/dos.pdf").read_bytes()]
    for name in ("all-sheets", "sheets/dos"):
        chromium.open(here / f"html/{name}.html")
        printed.append(chromium.page.pdf(format="A4"))
    for content in printed:
        pages = [page.extract_text() for page in PdfReader(io.BytesIO(content)).pages][-6:]
        assert len(pages) > 2 and all(("Uno" in text) != ("Dos" in text) for text in pages)


def test_a_messy_zip_is_reported_and_the_rest_is_marked(file):
    drawn, other = sep.exercises(5), sep.exercises(1, seed=1)
    first, second, third, *absent = drawn.sheets
    files = {
        "__MACOSX/._a": b"\0\1",
        "a/new.json": answer_file(drawn, first, saved="2027-03-02T09:00:00Z"),
        "a/old.json": answer_file(drawn, first, answers={"1": {"answer": {"w1": "x"}}}),
        "b/work.zip": zipped({"../../answers": answer_file(drawn, second).encode("utf-16")}),
        "c/answers.json": answer_file(drawn, third),
        "d/cut.json": answer_file(drawn, absent[0])[:90],
        "e/last week.json": answer_file(other, first),
        "e/sheet.html": "<!doctype html>\n<p>a, b</p>",
        "e/photo.jpg": bytes(range(256)),
    }
    marks = sep.mark(drawn, file(zipped(files), "all.zip"))
    assert list(marks.totals.values()) == [3, 3, 3, 0, 0] and marks.missing == absent
    notices = "\n".join(marks.notices)
    assert "more than one file (a/new.json; a/old.json). Marked: a/new.json" in notices
    assert "d/cut.json was not marked: it is damaged" in notices and "another set" in notices
    assert len(marks.notices) == 5 and [path.name for path in Path().iterdir()] == ["all.zip"]


def test_a_zip_past_the_limit_is_refused(file, monkeypatch):
    monkeypatch.setattr(collecting, "MOST_BYTES", 2**20)
    with pytest.raises(sep.InputError, match="limit of 1 MiB"):
        sep.mark(sep.exercises(1), file(zipped({"a": bytes(2**21)}), "all.zip"))


def test_the_sets_own_folder_gives_nobody_the_keys_marks(here):
    sep.exercises(2, "set", format="txt")
    assert len(sep.mark("set", "set").missing) == 2


def test_canvas(run, file):
    assignment = file('column = "HW1 (101)"', "a.toml")
    run("exercises", file(CANVAS), "--assignment", assignment, "-o", "set", "--spreadsheet", "csv")
    header, *rows = read_csv("set/key-answers.csv")
    file("\n".join(";".join(row) for row in [header, *rows[16:]]), "typed.csv")
    run("mark", "set", "typed.csv", "set/answers.csv")
    assert read_csv("marks/to-import.csv") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "HW1 (101)"],
        ["    Points Possible", "", "", "", "", "3"],
        ["Á, Student", "103", "A003", "b", "NN-1", "3"],
    ]


def test_a_late_student_changes_no_other_sheet(run, file):
    run("exercises", file(MOODLE), "-o", "set")
    before = {path: path.read_bytes() for path in Path("set/sheets").iterdir()}
    header, *rows = MOODLE.replace("B,,", "B,009,").splitlines()
    run(
        "exercises",
        file("\n".join([header, "Student,C,001,U,c@uni.example,-", *rows])),
        "-o",
        "set",
    )
    assert {path: path.read_bytes() for path in before} == before
    run("exercises", file("Student D", "late.txt"), "-o", "set", status=2)
    run("exercises", "late.txt", "-o", "set", "--add")
    run("exercises", "late.txt", "-o", "set", "--add", "--inputs", "2", status=2)
    assert len(sep.ExerciseSet.load("set").sheets) == 5


def test_a_late_student_joins_a_set_of_version_1(here):
    Path("set").mkdir()
    shutil.copy(STORED / "exercises-1.json", "set/set.json")
    sep.exercises(2, "set")
    assert sep.mark("set", STORED / "exercises-1-answers.csv").totals["Student 001"] == 3


def test_version_2_and_its_answer_file_open():
    marks = sep.mark(STORED / "exercises-2.json", STORED / "answers-1.json")
    assert marks.totals == {"Student 001": 12}


def test_an_exam_is_marked_by_the_version_that_was_sat(run, file):
    run("exercises", 2, "--versions", 2, "-o", "set", "--spreadsheet", "csv", "--format", "txt")
    assert "Name: ____" in Path("set/version-B.txt").read_text()
    swapped = Path("set/key-answers.csv").read_text("utf-8").replace("Student 001", "Student 00X")
    swapped = swapped.replace("Student 002", "Student 001").replace("00X", "002")
    assert set(sep.mark("set", file(swapped)).totals.values()) == {3}


def test_a_classmates_file_counts_for_nobody(file):
    drawn = sep.exercises(["Uno Año", "Dos Día"])
    spoilt = answer_file(drawn, "Uno Año", "2028-01-01", answers={"1": {"answer": {"t": "1"}}})
    files = {
        "Año Uno_5_assignsubmission_file/a.json": answer_file(drawn, "Uno Año"),
        "Dos Día_6_assignsubmission_file/a.json": spoilt,
        "Dos Día_6_assignsubmission_file/b.zip": zipped({"a": "x" * 999})[:30]
        + zipped({"a": ""})[40:],
    }
    marks = sep.mark(drawn, file(zipped(files), "all.zip"))
    assert list(marks.totals.values()) == [3, 0] and "'Dos Día' uploaded it" in str(marks.notices)


def test_the_teacher_corrects_one_line(file):
    drawn = sep.exercises(["S"])
    answers = key_of(drawn, "S")
    true, answers[3]["y"] = answers[3]["y"], {"w1": "?"}
    fix = f"student;exercise;part;w1;w2;t;rows\nS;3;y;{';'.join(true.values())};"
    given = [file(answer_file(drawn, "S", answers=answers), "a.json"), file(fix)]
    assert sep.mark(drawn, given[0]).totals["S"] == 2 and sep.mark(drawn, given).totals["S"] == 3


def test_a_newer_roster_brings_its_ids_and_mixes_nobody_up(file):
    first = sep.exercises(file("Name,Number\nUno,01\nDos,02\n"), "set", format="txt")
    newer = "Name,Number,Email\nCero,01,c@x.example\nUno,02,u@x.example\nDos,03,d@x.example\n"
    second = sep.exercises(file(newer), "set", format="txt")
    assert list(second.sheets) == ["Uno", "Dos", "Cero (c@x.example)"]
    assert second.sheets["Dos"] == first.sheets["Dos"]
    sep.exercises(["Tres"], "set", format="txt", add=True)
    marks = sep.mark("set", "set/key-answers.xlsx")
    assert [row[2:] for row in marks.gradebook()[1:]] == [[f"{c}@x.example", 3] for c in "udc"]
    assert "no ID for Tres" in marks.notices[0]
