import csv
import shutil
from fractions import Fraction
from pathlib import Path

import oracles
import pytest
from python_calamine import CalamineWorkbook
from xlsxwriter import Workbook

import separability as sep
from separability import Convention
from separability.classroom.kinds.diagnosis import failing_rows
from separability.classroom.setting.roster_file import read_roster

STORED = Path(__file__).parents[1] / "stored"


def read_csv(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def names_in(path):
    return [student.name for student in read_roster(path).students]


def write_csv(path, rows, delimiter=",", encoding="utf-8"):
    with Path(path).open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    return path


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    folder = tmp_path_factory.mktemp("term")
    return sep.exercises(120, folder, seed=7, format="txt", spreadsheet="csv"), folder


def remark(term, exercise, change):
    """Each student's mark for one exercise, after `change` has edited the key's lines for it."""
    drawn, folder = term
    header, *rows = read_csv(folder / "key-answers.csv")
    for student, sheet in drawn.sheets.items():
        change([row for row in rows if row[:2] == [student, str(exercise)]], sheet[exercise - 1])
    marks = sep.mark(drawn, write_csv("filled.csv", [header, *rows]))
    return [(drawn.sheets[s][exercise - 1], m[exercise - 1]) for s, m in marks.students.items()]


def test_sheets_differ_and_are_alike_in_difficulty(term):
    sheets = list(term[0].sheets.values())
    assert len(set(map(tuple, sheets))) == len(list((term[1] / "sheets").iterdir())) == 120
    for first, training, network in sheets:
        steps = training.run(99).steps
        assert len(steps) == 4 and all(
            (1000 * v).denominator == 1 for s in steps for v in s.weights
        )
        assert not sep.solve(network.problem)
        for table in map(str, (first.problem, training.problem, network.problem)):
            assert all(any(table[r] != table[r ^ bit] for r in range(8)) for bit in (1, 2, 4))


def test_a_sheet_depends_on_seed_and_student_alone():
    alone, joined = sep.exercises(["Año Uno"], seed=3), sep.exercises(["Other", "ano  uno"], seed=3)
    assert (
        alone.sheets["Año Uno"]
        == joined.sheets["ano uno"]
        != sep.exercises(["Año Uno"], seed=4).sheets["Año Uno"]
    )


def test_the_key_gets_full_marks(term):
    marks = sep.mark(term[1], term[1] / "key-answers.csv")
    assert set(marks.totals.values()) == {3} and not marks.notices and not marks.mistakes


@pytest.mark.parametrize("inputs", [2, 3, 4])
@pytest.mark.parametrize(
    "settings",
    [{}, {"rule": "perceptron", "lang": "es"}, {"convention": Convention("silent", True, True)}],
)
def test_the_key_gets_full_marks_in_any_setting(here, inputs, settings):
    drawn = sep.exercises(5, "set", format="md", inputs=inputs, **settings)
    assert sep.ExerciseSet.load("set") == drawn
    assert set(sep.mark("set", "set/key-answers.xlsx").totals.values()) == {3}
    assert set(sep.mark("set", "set/answers.xlsx").totals.values()) == {0}


def each_value(function):
    def change(lines, _):
        for line in lines:
            line[3:7] = [
                cell and str(function(Fraction(cell), j)) for j, cell in enumerate(line[3:7])
            ]

    return change


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda v, j: v / 3, None),
        (lambda v, j: v + 7 * (j == 0), "one_value"),
        (lambda v, j: -v, "reversed"),
        (lambda v, j: -v if j == 3 else v, "bias_for_threshold"),
        (lambda v, j: v + Fraction(j == 3, 2), "ties_fire"),
        (lambda v, j: v - Fraction(j == 3, 2), "ties_silent"),
    ],
)
def test_planted_mistakes_are_named_rightly_or_not_at_all(term, here, function, cause):
    weights = [m.cause for e, m in remark(term, 1, each_value(function)) if sep.solve(e.problem)]
    networks = [m.cause for _, m in remark(term, 3, each_value(function))]
    assert len(weights) > 30 and cause in weights
    assert {*weights, *networks} <= {cause, None, "one_value", "other"}


def test_planted_mistakes_in_verdicts(term, here):
    def swap(lines, _):
        lines[0][3:8] = (
            ["", "", "", "", "000 001 010 011"] if lines[0][3] else ["1", "1", "1", "1", ""]
        )

    for exercise, mark in remark(term, 1, swap):
        assert mark.cause == ("separable" if sep.solve(exercise.problem) else "not_separable")

    def other_rows(lines, _):
        lines[0][7] = lines[0][7] and "0, 11, 101 and 110, 1"

    for exercise, mark in remark(term, 1, other_rows):
        X, y = oracles.rows_of(
            "".join(c if r in (0, 1, 3, 5, 6) else "x" for r, c in enumerate(str(exercise.problem)))
        )
        assert sep.solve(exercise.problem) or mark.cause == (
            "wrong_rows" if oracles.separable(X, y) else None
        )


@pytest.mark.parametrize(
    ("cause", "slip"),
    [
        ("direction", lambda move, j: -move),
        ("offset_direction", lambda move, j: -move if j == 3 else move),
        ("offset_kept", lambda move, j: 0 if j == 3 else move),
        ("not_halved", lambda move, j: 2 * move),
        ("arithmetic", lambda move, j: move + Fraction(7, 500) * (j == 0)),
    ],
)
def test_a_slip_in_a_trace_costs_one_step(term, here, cause, slip):
    def change(lines, exercise):
        first, second = ((*s.weights, s.threshold) for s in exercise.run(2).steps)
        values = [a + slip(b - a, j) for j, (a, b) in enumerate(zip(first, second, strict=True))]
        later = exercise.run(2, values, int(lines[1][7], 2)).steps
        lines[1][3:7] = map(str, values)
        for line in lines[2:]:
            step = later.pop(0) if later else None
            line[3:8] = (
                [*map(str, step.weights), str(step.threshold), f"{step.row:03b}"]
                if step
                else [""] * 5
            )

    for exercise, mark in remark(term, 2, change):
        # On row 000 only the threshold moves, so two slips look the same.
        same = mark.cause == "arithmetic" and exercise.run(2).steps[1].row == 0
        assert (mark.cause, mark.score) == ("arithmetic" if same else cause, Fraction(3, 4))


def test_weights_that_merely_solve_the_table_earn_nothing(term, here):
    def skip(lines, exercise):
        neuron = sep.solve(exercise.problem).neuron
        for line in lines:
            line[3:8] = [""] * 5
        lines[0][3:7] = [str(7 * value) for value in (*neuron.weights, neuron.threshold)]

    assert {m.score for _, m in remark(term, 2, skip)} == {0}


@pytest.mark.parametrize("form", ["[{},{},{}]", "{} {} {},", "( {}; {}; {} )"])
@pytest.mark.parametrize("exercise", [1, 2])
def test_rows_with_their_bits_apart(term, here, form, exercise):
    def spell(lines, _):
        for line in lines:
            line[7] = " ".join(form.format(*row) for row in line[7].split())

    assert {m.score for _, m in remark(term, exercise, spell)} == {1}


@pytest.mark.parametrize("cell", ["-", "the seventh", "row 9"])
def test_an_unreadable_row_costs_a_trace_nothing(term, here, cell):
    def scribble(lines, _):
        lines[1][7] = cell

    assert {m.score for _, m in remark(term, 2, scribble)} == {1}


def test_a_bare_decimal_comma_is_reported(term, file):
    text = "student,exercise,part,w1,w2,w3,t,rows\nStudent 001,1,answer,2,-1,-1,-0,5\n"
    assert "decimal comma" in sep.mark(term[0], file(text)).notices[0]


def test_merged_names_and_a_second_sheet(term, here):
    header, *rows = read_csv(term[1] / "key-answers.csv")[:17]
    with Workbook("filled.xlsx") as book:
        notes, page = book.add_worksheet(), book.add_worksheet()
        for i, row in enumerate([header, *rows]):
            notes.write_row(i, 0, ["week", i])
            page.write_row(i, 0, row)
        page.merge_range(1, 0, 16, 0, "Student 001")
    assert sep.mark(term[0], "filled.xlsx").totals["Student 001"] == 3


def test_traces_rounded_cut_short_or_without_rows(term, here):
    assert {m.score for _, m in remark(term, 2, each_value(lambda v, j: round(v, 2)))} == {1}

    def cut(lines, _):
        lines[3][3:8] = [""] * 5
        for line in lines:
            line[7] = ""

    assert {(m.cause, m.score) for _, m in remark(term, 2, cut)} == {("unfinished", Fraction(3, 4))}


def test_answers_as_people_type_them(term, here):
    header, *rows = read_csv(term[1] / "key-answers.csv")
    for row in rows:
        row[0] = f" {row[0].upper()} "
        row[3:7] = [
            cell.replace("0.", ".").replace(".", ",").replace("-", "–") for cell in row[3:7]
        ]
    path = write_csv("filled.csv", [["Homework 1"], [], header, *reversed(rows)], ";", "cp1252")
    assert set(sep.mark(term[0], path).totals.values()) == {3}


def test_trouble_is_reported_and_the_rest_is_marked(term, here):
    header, *rows = read_csv(term[1] / "key-answers.csv")
    rows[9][3], rows[31][4] = "=1+1", ""
    lines = [header, *rows[:-16], rows[41], ["Nobody", *rows[0][1:]]]
    marks = sep.mark(term[0], write_csv("filled.csv", lines), "out")
    notices = " ".join(marks.notices)
    for words in (
        "line 11: 'Student 001', exercise 2. '=1+1' cannot be read (step 1, w1)",
        "line 33: 'Student 002', exercise 3. A value is missing (y, w2)",
        "repeats filled.csv, line 43",
        "'Nobody' is not on",
    ):
        assert words in notices
    assert marks.missing == ["Student 120"]
    assert "filled.csv" not in str(marks.feedback("Student 001"))
    assert sum(total == 3 for total in marks.totals.values()) == 117
    assert len(list(Path("out/feedback").iterdir())) == 120


def test_formulas_stay_text(here):
    names = ["=1+1", "@x", "../up"]
    for kind in ("csv", "xlsx"):
        sep.exercises(names, kind, format="txt", spreadsheet=kind)
        assert set(sep.mark(kind, f"{kind}/key-answers.{kind}", "out").totals.values()) == {3}
    assert [row[0] for row in read_csv("out/marks.csv")[1:]] == ["'=1+1", "'@x", "../up"]
    sheet = (
        CalamineWorkbook.from_path("out/marks.xlsx")
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    assert [row[0] for row in sheet[1:]] == names
    assert Path("out/feedback/up.html").exists()


def test_answers_are_never_overwritten(here):
    sep.exercises(1, "set", spreadsheet="csv")
    Path("set/answers.csv").write_text("filled in")
    sep.exercises(2, "set", spreadsheet="csv")
    assert Path("set/answers.csv").read_text() == "filled in"
    assert {row[0] for row in read_csv("set/answers-2.csv")[1:]} == {"Student 002"}
    shutil.copy("set/key-answers.csv", "set/marks.csv")
    with pytest.raises(sep.InputError, match="is the input"):
        sep.mark("set", "set/marks.csv", "set")


@pytest.mark.parametrize(
    "content",
    [
        "Uno Año\nDos Día\n",
        "Uno Año\r\n\r\nDos   Día".encode("cp1252"),
        "1\tUno Año\n2\tDos Día\n".encode("utf-16"),
        "Name\nUno Año\nDos Día\n",
        "Grupo A;;;\nNº;Nombre;Apellidos;Correo\n1;Uno;Año;a@x\n2;Dos;Día;b@x\n",
        'id,"Student name",\n7,"Uno Año",\n9,"Dos Día",\n',
        "Nombre del curso;Redes\nNombre;Apellidos\nUno;Año\nDos;Día\n",
        "Nombre:;Redes\nClave;Nombre;Apellidos\n1;Uno;Año\n2;Dos;Día\n",
        "Students\nFirst name,Last name,Email\nUno,Año,a@x\nDos,Día,b@x\n",
        "first_name,last_name,role\nUno,Año,Student\nDos,Día,Student\n",
        "Name,Role\nUno Año,Student\nDos Día,Student\n",
        "Alumno/a\nUno Año\nDos Día\n",
        "Nombre(s);Apellido 1;Ap. Materno\nUno;Año;\nDos;;Día\n",
        "Forename,Surname\nUno,Año\nDos,Día\n",
        "Nombre;Apellidos;Nombre de usuario\nUno;Año;u1\nDos;Día;d2\n",
    ],
    ids=range(15),
)
def test_rosters(file, content):
    assert names_in(file(content)) == ["Uno Año", "Dos Día"]


def test_a_comma_inside_each_name(file):
    names = names_in(file("Apellidos, Nombre;DNI\nAño, Uno;1\nDía, Dos;2\n"))
    assert names == ["Año, Uno", "Día, Dos"]


def test_a_repeated_name_is_refused(file):
    with pytest.raises(sep.InputError, match="line 3 repeats"):
        read_roster(file("Uno\nDos\nUNO\n"))


def test_version_1_opens_and_marks():
    marks = sep.mark(STORED / "exercises-1.json", STORED / "exercises-1-answers.csv")
    assert marks.totals == {"Student 001": 3}
    assert sep.exercises(1).sheets == sep.ExerciseSet.load(STORED / "exercises-1.json").sheets


def test_the_users_quiz(user_cases):
    given, answers = user_cases["mark-weights-gt-vs-ge"]
    table = sep.TruthTable(given["table"])
    for attempt, answer in zip(given["submissions"], answers, strict=True):
        for tie, key in (("silent", "wrong_rows_gt"), ("fires", "wrong_rows_ge")):
            rows = failing_rows(table, [sep.Neuron(attempt["w"], attempt["t"])], Convention(tie))
            assert list(map(table.row_name, rows)) == answer[key]
