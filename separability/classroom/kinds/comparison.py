"""The tables of feedback that show a student's answer beside a right one."""

from collections.abc import Iterator

from separability.classroom.kinds.answers import NEURON_COLUMN, Lines
from separability.classroom.kinds.credit import ComparedLine, Mark
from separability.classroom.kinds.exercise import Exercise
from separability.reports import formulas as f
from separability.reports.document import Strong, Table, Text
from separability.reports.voice import Voice

_MISTAKES = ("wrong", "missing", "unreadable", "extra")  # the outcomes that stand out in bold


def comparison_tables(say: Voice, exercise: Exercise, lines: Lines, mark: Mark) -> Iterator[Table]:
    """Tabulate the student's answer, with the answer key's if there was a mistake.

    A neuron's values stand in a line above the key's, and any other cell beside the key's.
    """
    with_key = bool(mark.cause)
    compared = mark.compared or list(_paired_by_part(say, exercise, lines, with_key))
    if neurons := [line for line in compared if _is_neuron(line)]:
        yield _neurons_table(say, neurons)
    if singles := [line for line in compared if not _is_neuron(line)]:
        yield _singles_table(say, singles, with_key)


def _paired_by_part(
    say: Voice, exercise: Exercise, lines: Lines, with_key: bool
) -> Iterator[ComparedLine]:
    """Pair each of the student's lines with the key's line for the same part."""
    key = {
        str(exercise.canonical_part(name)): (name, cells)
        for name, cells in exercise.answer_key(say).items()
    }
    for part in key | lines if with_key else lines:
        name, right = key.get(part) or (lines[part].part, {})
        given = lines[part].cells if part in lines else {}
        yield ComparedLine(name, given, right if with_key else {})


def _is_neuron(line: ComparedLine) -> bool:
    return any(NEURON_COLUMN.fullmatch(c) or c == "rows" for c in line.given | line.key)


def _neurons_table(say: Voice, lines: list[ComparedLine]) -> Table:
    """Tabulate lines of several cells, each above the key's."""
    columns = sorted({c for line in lines for c in line.given | line.key}, key=_column_order)
    header = [f.name(c) if NEURON_COLUMN.fullmatch(c) else say(f"book.{c}") for c in columns]
    rows: list[list[Text]] = []
    outcomes = []
    for line in lines:
        rows.append([line.name, say("mark.yours"), *(line.given.get(c, "") for c in columns)])
        outcomes.append(line.outcome)
        if line.key:
            rows.append(["", say("mark.key"), *(line.key.get(c, "") for c in columns)])
            outcomes.append("")
    return _with_outcomes(say, Table(["", "", *header], rows, "ll" + "r" * len(columns)), outcomes)


def _singles_table(say: Voice, lines: list[ComparedLine], with_key: bool) -> Table:
    """Tabulate lines of one cell, each beside the key's."""
    header: list[Text] = ["", say("mark.yours"), *([say("mark.key")] if with_key else [])]
    rows = [
        [line.name, " ".join(line.given.values()), " ".join(line.key.values())][: len(header)]
        for line in lines
    ]
    table = Table(header, rows, "l".ljust(len(header), "r"))
    return _with_outcomes(say, table, [line.outcome for line in lines])


def _with_outcomes(say: Voice, table: Table, outcomes: list[str]) -> Table:
    """Add a column that says how each row fared, if any has an outcome."""
    if not any(outcomes):
        return table
    rows: list[list[Text]] = []
    for row, outcome in zip(table.rows, outcomes, strict=True):
        word = outcome and say.language(f"outcome.{outcome}")
        rows.append([*row, Strong(word) if outcome in _MISTAKES else word])
    return Table([*table.header, say("column.outcome")], rows, table.align + "l")


def _column_order(column: str) -> tuple[bool, int, str]:
    """Return a sort key for columns: w1, w2 and so on, then the threshold, then the rest."""
    return column[0] != "w", len(column), column
