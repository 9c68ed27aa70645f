"""Marks in the layout of the export that the roster came from, for the course system to import."""

from collections.abc import Mapping

from separability.classroom.exercise_set import ExerciseSet
from separability.classroom.roster import is_canvas
from separability.classroom.spreadsheets import Cell
from separability.locales import language


def gradebook(drawn: ExerciseSet, totals: Mapping[str, float]) -> list[list[Cell]]:
    """Only the columns that identify students are kept, so an import changes no other grade.

    A student who is not in `totals` is left without a grade.
    """
    header, assignment = drawn.header, drawn.assignment
    column = assignment.column or assignment.title or language(drawn.lang)("sheet.usual_title")
    rows: list[list[Cell]] = [[*header, column]]
    if canvas := is_canvas(header):
        rows.append(
            ["    Points Possible", *[""] * (len(header) - 1), float(sum(assignment.points))]
        )
    for student in drawn.students:
        if student.cells:
            rows.append([*student.cells, totals.get(student.label, "" if canvas else "-")])
    return rows
