"""What answers earn, and what their feedback says."""

import csv
import random
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

import separability as sep
from separability.classroom.kinds.answers import NOTHING_WORDS, Line
from separability.classroom.kinds.comparison import comparison_tables
from separability.classroom.kinds.credit import Credit
from separability.classroom.kinds.diagnosis import failing_rows, single_value_fix
from separability.locales import language
from separability.reports.document import Blank, Table, inlines
from separability.reports.writers.plain import line as as_text

EXAMPLE = Path(__file__).parents[2] / "examples/assignment.toml"
COLUMNS = ["student", "exercise", "part", "w1", "w2", "w3", "t", "rows", "inequality", "value"]


@pytest.fixture
def marked(file):
    """One student's mark and feedback, for one exercise and some lines by their part."""

    def mark(exercise, top="", **parts):
        drawn = sep.exercises(["S"], assignment=file(f"{top}\n[[exercise]]\n{exercise}", "a.toml"))
        with Path("given.csv").open("w", newline="", encoding="utf-8") as out:
            writer = csv.DictWriter(out, COLUMNS, delimiter=";")
            writer.writeheader()
            for part, cells in parts.items():
                if isinstance(cells, str):
                    *weights, t = cells.split()
                    cells = dict(zip(COLUMNS[3:], weights, strict=False)) | {"t": t}
                writer.writerow({"student": "S", "exercise": 1, "part": part, **cells})
        marks = sep.mark(drawn, "given.csv")
        return marks.students["S"][0], " ".join(str(marks.feedback("S")).split())

    return mark


def neuron(problem):
    return f'kind = "inequalities"\nproblem = "{problem}"'


NETWORK = 'kind = "network"\nproblem = "xor"'
RUN = 'kind = "training"\nrule = "perceptron"\nproblem = "or"\nstart = [0, 0, 0]\norder = "table"'
THRESHOLD = 'form = "threshold"'


@pytest.mark.parametrize("rows", ["0 3 4 7", "000 011 100 111", "0, 11, 100 and 111"])
def test_rows_by_number_or_by_name(marked, rows):
    assert marked(neuron("10000001"), answer={"rows": rows})[0].score == 1


@pytest.mark.parametrize(
    "cells",
    [
        {"w1": "w1=-1", "w2": "W2 = -1", "t": "t=-1,5"},
        {"w1": "w1=-1, w2=-1, θ=-1.5"},
        {"w1": "w₁ = −1", "w2": "-1", "t": "b = 1.5"},
    ],
)
def test_values_with_their_names(marked, cells):
    assert marked(neuron("nand"), answer=cells)[0].score == 1


def test_a_run_may_leave_values_blank_and_list_idle_rows(marked):
    trace = sep.perceptron("or", order="table")
    every = {
        f"step {k}": " ".join(map(str, [*shown.weights, shown.threshold]))
        for k, shown in enumerate(trace.presentations, 1)
    }
    assert len(every) > trace.corrections and marked(RUN, THRESHOLD, **every)[0].score == 1
    changed = [shown for shown in trace.presentations if shown.corrected]
    sparse = {
        f"step {k}": {"t": shown.threshold}
        | {f"w{j + 1}": w for j, w in enumerate(shown.weights) if shown.changes[j]}
        for k, shown in enumerate(changed, 1)
    }
    assert marked(RUN, THRESHOLD, **sparse)[0].score == 1
    mark, text = marked(RUN, THRESHOLD, **dict(list(sparse.items())[:2]))
    assert mark.score == Fraction(2, len(changed)) and "stops too soon" in text


def test_partial_credit_is_as_stated_and_can_be_changed(marked):
    mark, text = marked(neuron("majority-3"), answer="1 2 0.4 1.6")
    assert mark.score == Fraction(1, 2) * Fraction(2, 4)
    mark, text = marked(neuron("majority-3"), answer="1 1 3 1.5")
    assert mark.score == Fraction(3, 8) and "Changing w3 alone" in text
    ties = {"h1": "1 1 1", "h2": "1 1 2", "y": "1 -1 1"}
    assert marked(NETWORK, **ties)[0].score == Fraction(1, 2)
    assert marked(NETWORK, "[credit]\nslip = 0.9", **ties)[0].score == Fraction(9, 10)
    assert marked(neuron("and"), answer="0 0 1")[0].score == 0


def test_a_wrong_output_threshold_is_not_blamed_on_signs(marked):
    mark, text = marked(NETWORK, h1="1 1 0.5", h2="1 1 1.5", y="1 -1 -0.5")
    assert "reversed" not in text and mark.cause in ("one_value", "bias_for_threshold")
    mark, text = marked(NETWORK, h1="1 -1 0.5", h2="-1 1 0.5", y="1 1 1.5")
    assert "reversed" not in text and "Changing t of y alone" in text
    assert "Yours" in text and "A right one" in text and "No single neuron" in text


def test_weights_for_an_impossible_table_get_the_rows_that_clash(marked):
    mark, text = marked(neuron("xor"), answer="1 1 0.5")
    assert mark.score == 0 and "rows 00, 01, 10 and 11 contradict" in text and "0 > 0" in text


def test_inequalities_in_any_form(marked):
    forms = ["t > 0", "0(w1) + 1(w2) < θ", "2*W1 - 2t < 0", "w_1+w₂+b>0"]
    lines = {f"row {row:02b}": {"inequality": text} for row, text in enumerate(forms)}
    assert marked(neuron("and"), answer="1 1 1.5", **lines)[0].score == 1
    lines["row 01"], lines["row 10"] = {"inequality": "w2 <= t"}, {"inequality": "w1 << t"}
    mark, text = marked(neuron("and"), answer="1 1 1.5", **lines)
    assert mark.score == Fraction(7, 8) and "rows 01 and 10" in text and "cannot be read" in text


def test_a_feature_earns_its_share_by_itself(marked):
    exercise = 'kind = "feature"\nproblem = "xor"'
    values = {"w1": 0, "w2": 0, "w3": 1, "t": 0.5}
    assert marked(exercise, answer=values | {"value": "z = 1,0 * (X_1 - x2)^2"})[0].score == 1
    assert marked(exercise, answer={"value": "x1*x2"})[0].score == Fraction(1, 2)
    assert marked(exercise, answer=values | {"value": "x1 + x2"})[0].cause == "weak_feature"
    assert marked(exercise, answer=values | {"value": "__import__('os')"})[0].cause == "unreadable"


def test_a_value_that_follows_from_a_wrong_one_earns_credit(marked):
    exercise = 'kind = "reading"\nnetwork = "h = step(x1 + x2 - 1.5); y = x1 + 2 h"'
    true = {"h(00)": 0, "y(00)": 0, "h(01)": 0, "y(01)": 0, "h(10)": 0, "y(10)": 1}
    lines = {part: {"value": v} for part, v in (true | {"h(11)": 0, "y(11)": 1}).items()}
    assert marked(exercise, **lines)[0].score == Fraction(7, 8)


def test_the_backprop_key_is_the_librarys_own_step():
    for (exercise,) in sep.exercises(5, kinds=["backprop"]).sheets.values():
        step, values = exercise.run.steps[0], exercise.values({})
        assert values["δ(h1)"] == pytest.approx(step.deltas["h1"])
        assert values["w(h2, x1)"] == pytest.approx(step.weights["h2"]["x1"])
        assert values["b(y)"] == pytest.approx(step.weights["y"][""])


@pytest.mark.parametrize("tie", ["wrong", "fires", "silent"])
def test_one_value_mends_just_when_a_search_finds_one(tie):
    rng, convention, seen = random.Random(tie), sep.Convention(tie), set()
    trials = [Fraction(k, 2) for k in range(-10, 11)]
    for _ in range(25):
        table = sep.TruthTable("".join(rng.choices("01", k=4)))
        values = [[rng.randint(-2, 2) for _ in range(3)] for _ in range(rng.choice([1, 3]))]

        def works(k, j, trial, values=values, table=table):
            changed = [list(each) for each in values]
            changed[k][j] = trial
            return not failing_rows(table, [sep.Neuron(v[:2], v[2]) for v in changed], convention)

        found = any(works(*each) for each in product(range(len(values)), range(3), trials))
        units = [sep.Neuron(v[:2], v[2]) for v in values]
        assert bool(single_value_fix(table, units, convention)) == found
        seen.add(found)
    assert seen == {False, True}


@pytest.mark.parametrize("lang", ["en", "es"])
@pytest.mark.parametrize("top", ["", 'tie = "fires"\nform = "bias"\nbipolar = true\n'])
def test_the_key_of_every_kind_gets_full_marks(file, lang, top):
    text = top + EXAMPLE.read_text() + '[[exercise]]\nkind = "training"\nrule = "adaline"\n'
    text += '[[exercise]]\nkind = "reading"\n[[exercise]]\nkind = "feature"\nproblem = "parity-3"\n'
    text += '[[exercise]]\nkind = "network"\nproblem = "mine.csv"\n'
    file("a,b,pet\n0,0,cat\n2,2,cat\n1,1.5,dog\n1,0.5,dog\n", "mine.csv")
    settings = {"lang": lang, "format": "txt", "spreadsheet": (kind := "csv" if top else "xlsx")}
    drawn = sep.exercises(3, "set", assignment=file(text, "a.toml"), **settings)
    assert sep.ExerciseSet.load("set") == drawn
    marks = sep.mark("set", f"set/key-answers.{kind}", "out")
    assert set(marks.totals.values()) == {18} and not marks.notices


def test_no_table_comes_twice_and_versions_are_alike():
    for sheet in sep.exercises(120, seed=7).sheets.values():
        assert len({exercise.problem for exercise in sheet}) == 3
    for seed in range(8):
        a, b = sep.exercises(versions=2, seed=seed).versions.values()
        assert [bool(sep.solve(e.problem)) for e in a] == [bool(sep.solve(e.problem)) for e in b]
        assert all(x.problem != y.problem for x, y in zip(a, b, strict=True))


@pytest.mark.parametrize(
    "text, message",
    [
        ("title = ", "not TOML"),
        ("titel = 'a'", "no key 'titel'"),
        ("[[exercise]]\npoints = 1", "exercise 1: give its kind"),
        ("[[exercise]]\nkind = 'network'\nproblem = 'and'", "exercise 1: one neuron computes"),
        ("[[exercise]]\nkind = 'training'\nstart = [1]", "start needs a problem"),
        ("[[exercise]]\nkind = 'training'\nrule = 'mlp'", "mlp"),
        ("[[exercise]]\nkind = 'points'\npoints = 0", "above 0"),
        ("[[exercise]]\nkind = 'reading'\nnetwork = 'y = step(x1 - x2)'", "has a tie"),
        ("[[exercise]]\nkind = 'backprop'\nnetwork = 'y = step(x1 - x2)'", "slope"),
        ("[credit]\nslip = 50", "from 0 to 1"),
    ],
)
def test_a_faulty_assignment_is_refused(file, text, message):
    with pytest.raises(sep.InputError, match=message):
        sep.exercises(1, assignment=file(text, "a.toml"))


def test_guessing_and_hedging_earn_little(marked):
    assert marked(neuron("parity-3"), answer={"rows": "0 1 2 3 4 5 6 7"})[0].score == 0
    both = {"w1": 1, "w2": 1, "t": 1.5, "rows": "00 01 10 11"}
    assert marked(neuron("and"), answer=both)[0].score == Fraction(1, 2)
    (exercise,) = sep.exercises(["S"], kinds=["backprop"]).sheets["S"]
    idle = dict.fromkeys(exercise.values({}), 0) | exercise.untouched_values()
    assert marked('kind = "backprop"', **{p: {"value": v} for p, v in idle.items()})[0].score == 0


def test_a_run_numbered_by_the_rows_presented(marked):
    presented = enumerate(sep.perceptron("or", order="table").presentations, 1)
    lines = {
        f"step {k}": " ".join(map(str, [*shown.weights, shown.threshold]))
        for k, shown in presented
        if shown.corrected
    }
    assert marked(RUN, THRESHOLD, **lines)[0].score == 1


def test_rounding_to_two_decimals_never_costs(file):
    drawn = sep.exercises(120, seed=7)
    lines = ["student;exercise;part;w1;w2;w3;t;rows"]
    for label, (_, run, _) in drawn.sheets.items():
        values, row = run.start, None
        for number in range(1, 5):
            for step in run.run(1, values, row).steps:
                values, row = [round(v, 2) for v in (*step.weights, step.threshold)], step.row
                lines.append(f"{label};2;step {number};{';'.join(map(str, values))};")
    marks = sep.mark(drawn, file("\n".join(lines)))
    assert {sheet[1].score for sheet in marks.students.values()} == {1}


@pytest.mark.parametrize("word", [*NOTHING_WORDS, "None.", " N/A ", "NINGUNA", "Vacío", "—", "'-"])
def test_a_word_for_nothing_leaves_the_other_box_empty(marked, word):
    weights = {"w1": 1, "w2": 1, "t": 1.5}
    assert marked(neuron("and"), answer=weights | {"rows": word})[0].score == 1
    rows = dict.fromkeys(weights, word) | {"rows": "00 01 10 11"}
    assert marked(neuron("xor"), answer=rows)[0].score == 1


def test_a_word_for_nothing_is_no_answer_and_hides_none(marked):
    assert marked(neuron("xor"), answer={"w1": "none", "rows": "none"})[0].cause == "blank"
    hedged = {"w1": 1, "w2": 1, "t": 1.5, "rows": "none, or 00 01 10 11"}
    assert marked(neuron("and"), answer=hedged)[0].cause == "both"


def voice(exercise, lang="en"):
    return exercise.voice(language(lang))


def graded(exercise, parts, lang="en"):
    """The mark for some cells by part, its sentences, and the rows of its comparison as text."""
    say = voice(exercise, lang)
    lines = {exercise.canonical_part(p): Line.of(p, cells, "") for p, cells in parts.items()}
    mark = exercise.grade(say, lines, Credit())
    tables = comparison_tables(say, exercise, lines, mark)
    rows = [list(map(as_text, row)) for table in tables for row in table.rows]
    return mark, " ".join(map(as_text, mark.feedback)), rows


def some_exercises(count, kind, **settings):
    return [each for (each,) in sep.exercises(count, kinds=[kind], **settings).sheets.values()]


def blanks(exercise):
    """The blanks of an exercise's form."""
    texts = []
    for block in exercise.answer_form(voice(exercise)):
        texts += (
            [c for row in block.rows for c in row] if isinstance(block, Table) else [block.text]
        )
    return [part for text in texts for part in inlines(text) if isinstance(part, Blank)]


def every_row_listed(run):
    """A right run with a line for each row presented, and the numbers of its corrections."""
    lines, corrections = {}, []
    for number, shown in enumerate(run.trace.presentations, 1):
        row = {"rows": run.problem.row_name(shown.row)}
        lines[f"step {number}"] = run.cells(shown.weights, shown.threshold) | row
        corrections += [number] * shown.corrected
    return lines, corrections


@pytest.mark.parametrize("lists_every_row", [True, False])
@pytest.mark.parametrize("slipped", range(4))
def test_feedback_on_a_run_keeps_the_students_numbers(lists_every_row, slipped):
    for run in some_exercises(8, "training"):
        lines, corrections = every_row_listed(run)
        numbers = range(1, corrections[slipped] + 1) if lists_every_row else corrections
        given = {f"step {k}": lines[f"step {k}"] for k in numbers}
        name = f"step {corrections[slipped]}"
        given[name] = given[name] | {"w1": "77"}
        _, text, rows = graded(run, given)
        assert f"The first wrong step is {name}." in text
        assert [row[0] for row in rows if row[0]] == list(given)
        for row, below in zip(rows, [*rows[1:], [""] * 8], strict=True):
            if row[0] and int(row[0].split()[1]) in corrections:
                assert below[1:-1] == ["A right one", *lines[row[0]].values()]
                assert row[0] != name or row[-1] == "wrong"
            elif row[0]:
                assert row[-1] == "no correction" and below[1] != "A right one"


def test_a_run_that_ends_early_or_late_is_told_so_in_its_own_numbers():
    for run in some_exercises(8, "training"):
        lines, corrections = every_row_listed(run)
        _, text, rows = graded(run, dict(list(lines.items())[: corrections[2]]))
        assert f"After step {corrections[2]}," in text and rows[-2][-1] == "missing"
        _, text, rows = graded(run, lines | {f"step {len(lines) + 1}": {"w1": "77"}})
        assert f"holds after step {corrections[3]}," in text and rows[-1][-1] == "not needed"


def test_a_missing_or_unreadable_step_keeps_its_place():
    (run,) = some_exercises(1, "training")
    key = run.answer_key(voice(run))
    _, text, rows = graded(run, {part: key[part] for part in key if part != "step 2"})
    assert "missing before step 3" in text
    assert [row[-1] for row in rows[::2]] == ["right", "missing", "right", "right"]
    _, _, rows = graded(run, key | {"step 2": {"w1": "?"}})
    assert [row[-1] for row in rows[::2]] == ["right", "unreadable", "right", "right"]


def test_the_lines_shown_do_not_tell_a_runs_length():
    for corrections in (1, 2, 4, 7, 8):
        (run,) = some_exercises(1, "training", corrections=corrections)
        shown = list(dict.fromkeys(blank.part for blank in blanks(run) if not blank.spare))
        in_spreadsheet = [*run.answer_key(voice(run)), *run.spare_parts(voice(run))]
        assert shown == in_spreadsheet == [f"step {k}" for k in range(1, 9)]


@pytest.mark.parametrize("inputs", [2, 3, 4])
@pytest.mark.parametrize("output", "10")
def test_a_hidden_neuron_for_each_row_fits(inputs, output):
    for exercise in some_exercises(4, "network", inputs=inputs):
        rows = [f"{r:0{inputs}b}" for r, c in enumerate(str(exercise.problem)) if c == output]
        parts = {
            f"h{k}": exercise.cells([2 * int(b) - 1 for b in row], row.count("1") - Fraction(1, 2))
            for k, row in enumerate(rows, 1)
        }
        sign = 1 if output == "1" else -1
        parts["y"] = exercise.cells([sign] * len(rows), Fraction(sign, 2))
        # Paper has room for the firing rows, and a web page for the others too.
        room = {(b.part, b.column) for b in blanks(exercise) if output == "0" or not b.spare}
        assert {(part, column) for part in parts for column in parts[part]} <= room
        assert graded(exercise, parts)[0].score == 1


def by_hand(exercise, sign=1, has_slope=True, direction=-1):
    """A step of backpropagation on a 2-2-1 network, with some slips."""
    step, rate = exercise.run.steps[0], float(exercise.rate)
    a, w = step.values | {"": 1}, step.before
    slope = {unit: a[unit] * (1 - a[unit]) if has_slope else 1 for unit in w}
    delta = {"y": sign * (a["y"] - step.targets["y"]) * slope["y"]}
    delta |= {h: w["y"][h] * delta["y"] * slope[h] for h in ("h1", "h2")}
    values = {unit: a[unit] for unit in w} | {f"δ({unit})": delta[unit] for unit in w}
    for unit in w:
        for source, weight in w[unit].items():
            part = f"w({unit}, {source})" if source else f"b({unit})"
            values[part] = weight + direction * rate * delta[unit] * a[source]
    return {part: {"value": f"{value:.4f}"} for part, value in values.items()}


@pytest.mark.parametrize(
    "slips, cause, words, wrong_lines",
    [
        ({"sign": -1}, "delta_sign", "sign of δ is reversed", 1),
        ({"sign": -1, "direction": 1}, "delta_sign", "sign of δ is reversed", 1),
        ({"direction": 1}, "update_sign", "sign of the update is reversed", 9),
        ({"has_slope": False}, "no_slope", "not multiplied by the slope", 3),
        ({"sign": -1, "has_slope": False}, "sign_and_slope", "reversed, and the slope", 3),
    ],
)
def test_slips_in_backpropagation_are_named(slips, cause, words, wrong_lines):
    for exercise in some_exercises(10, "backprop"):
        mark, text, rows = graded(exercise, by_hand(exercise, **slips))
        assert mark.cause == cause and words in text
        assert [row[-1] for row in rows].count("wrong") == wrong_lines
        assert mark.score == 1 - Fraction(wrong_lines, 15)


def test_other_mistakes_in_backpropagation_are_marked_and_not_named():
    (exercise,) = some_exercises(1, "backprop")
    parts = by_hand(exercise) | {"b(y)": {"value": "7"}, "b(h1)": {"value": "?"}}
    del parts["b(h2)"]
    mark, text, rows = graded(exercise, parts)
    assert mark.cause == "values" and "Likely" not in text
    faults = {row[0]: row[-1] for row in rows if row[-1] != "right"}
    assert faults == {"b(y)": "wrong", "b(h1)": "unreadable", "b(h2)": "missing"}


def test_in_spanish_a_neuron_named_y_is_not_the_word_and(file):
    (exercise,) = some_exercises(1, "backprop")
    parts = by_hand(exercise) | {"h1": {"value": "7"}, "y": {"value": "?"}}
    text = graded(exercise, parts, "es")[1]
    assert "«h1» y «y»" in text and "(«y», valor)" in text
    homework = sep.exercises(
        ["S"], assignment=file(f"[[exercise]]\n{NETWORK}", "a.toml"), lang="es"
    )
    hidden = "estudiante;ejercicio;parte;w1;w2;t;filas\nS;1;h1;1;-1;0.5\nS;1;h2;-1;1;0.5\n"
    for output, words in (("", "de la neurona «y»."), ("S;1;y;1;1;1.5", "t en la neurona «y»")):
        text = " ".join(str(sep.mark(homework, file(hidden + output)).feedback("S")).split())
        assert words in text and "«y», con sus propios pesos" in text


def test_the_blank_spreadsheet_does_not_tell_a_runs_length(here):
    sep.exercises(1, "set", format="txt", kinds=["training"], corrections=3, spreadsheet="csv")
    assert Path("set/answers.csv").read_text("utf-8").count("step") == 8


def test_the_feedback_page_says_how_each_line_fared(marked):
    _, text = marked(RUN, THRESHOLD, **{"step 3": "7 7 7"})
    assert "step 3 Yours 7 7 7 wrong" in text and "step 1" not in text
