"""An exercise as the student reads it, with room for the answer."""

from collections.abc import Iterator

from separability.classroom.variants import TOLERANCE, Exercise
from separability.reports import formulas as f
from separability.reports.document import Block, Heading, Table, Text
from separability.reports.sections import learning, statement
from separability.reports.voice import Voice

_BOX = "_" * 7


def heading(say: Voice, exercise: Exercise, number: int) -> Heading:
    return say.heading("sheet.exercise", number=number, name=say(f"sheet.{exercise.kind}"))


def task(say: Voice, exercise: Exercise, steps: int) -> Iterator[Block]:
    table, n = exercise.table, exercise.table.dimension
    rows, values = table.rows.tolist(), [*f.weights(n), say.offset]
    given = statement.rows_table(say, table, rows)
    if exercise.kind == "inequalities":
        yield say.paragraph("sheet.ask_inequalities", count=n + 2)
        cells = [[*row, _BOX * 4] for row in given.rows]
        yield Table([*given.header, say("column.inequality")], cells, given.align + "c")
        yield Table(values, [[_BOX] * (n + 1)], "c" * (n + 1))
        yield say.paragraph("sheet.or_rows")
    elif exercise.kind == "training":
        order = ", ".join(map(table.row_name, exercise.order))
        ask = say(
            "sheet.ask_training",
            method=say(f"method.{exercise.rule}"),
            order=order,
            tolerance=f.number(TOLERANCE),
        )
        yield say.paragraph(ask)
        yield say.paragraph(learning.rule_sentence(say, exercise.rule, f.number(exercise.constant)))
        yield across(say, exercise)
        *weights, threshold = exercise.start
        start: list[Text] = ["0", "", *map(f.number, (*weights, say.convention.offset(threshold)))]
        blanks = [[str(k + 1), *[_BOX] * (n + 2)] for k in range(steps)]
        yield Table(
            [say("trace.step"), say("column.row"), *values], [start, *blanks], "c" * (n + 3)
        )
    else:
        yield say.paragraph("sheet.ask_network")
        yield across(say, exercise)
        units: list[list[Text]] = [[f.name(h), *[_BOX] * (n + 1)] for h in ("h1", "h2")]
        units.append([f.name("y"), _BOX, _BOX, *[""] * (n - 2), _BOX])
        yield Table([say("column.unit"), *values], units, "c" * (n + 2))


def across(say: Voice, exercise: Exercise) -> Table:
    """The truth table on two lines, to save paper."""
    rows = exercise.table.rows.tolist()
    header: list[Text] = [say("column.row"), *map(exercise.table.row_name, rows)]
    return Table(header, [[say("column.output"), *str(exercise.table)]], "l" + "c" * len(rows))
