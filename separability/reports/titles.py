"""What a title calls a problem, and how a report introduces it."""

from functools import singledispatch

from separability.locales import Language
from separability.model.problems.points import Points
from separability.model.problems.problem import Problem, unregistered_kind
from separability.model.problems.recoded import Lifted, Recoded
from separability.model.problems.symbolic import Symbolic, in_runs
from separability.model.problems.table import TruthTable, VotingTable
from separability.readers.typed.builtin import GATES
from separability.readers.typed.shapes import SHAPE_NAME
from separability.reports.document import Paragraph
from separability.reports.voice import Voice


def class_name(problem: Problem, fires: bool, language: Language) -> str:
    """Return what a sentence calls the positive class if `fires`, or else the negative class."""
    name = problem.sides[fires] or language("problem.rest")
    # A bare number would be mistaken for an output or a count.
    return name if any(map(str.isalpha, name)) else language("problem.class", name=name)


def _class_names(points: Points, language: Language) -> dict[str, str]:
    return {
        "positive": class_name(points, True, language),
        "negative": class_name(points, False, language),
    }


def subject_of(problem: Problem, language: Language) -> str:
    """Return what a title that asks no question calls the problem: "apple versus lemon"."""
    if isinstance(problem, Recoded):
        subject = subject_of(problem.original, language)
        lifted = isinstance(problem, Lifted)
        return language("problem.lifted", subject=subject) if lifted else subject
    if problem.sides == ("0", "1") and SHAPE_NAME.fullmatch(problem.name):
        return problem.name
    if isinstance(problem, Points):
        return language("problem.versus", **_class_names(problem, language))
    return title_of(problem, language)


@singledispatch
def title_of(problem: Problem, language: Language) -> str:
    """Return what a title calls the problem, such as "XOR" or the names of its classes."""
    raise unregistered_kind(problem)


@title_of.register
def _of_points(points: Points, language: Language) -> str:
    if points.sides == ("0", "1"):
        return language("problem.these_points")
    return language("problem.classes", **_class_names(points, language))


@title_of.register
def _of_recoded(recoded: Recoded, language: Language) -> str:
    title = title_of(recoded.original, language)
    return language("problem.lifted", subject=title) if isinstance(recoded, Lifted) else title


@title_of.register
def _of_table(problem: TruthTable | Symbolic, language: Language) -> str:
    if problem.kind == "vote":
        return problem.name if 0 < len(problem.name) <= 60 else language("vote.this_rule")
    if problem.name.isdigit():
        return language("problem.output", name=problem.name)
    if problem.name in GATES:
        return problem.name.upper()
    if 0 < len(problem.name) <= 60 and not problem.name.startswith("handout-"):
        kind, _, n = problem.name.partition("-")
        family = kind in ("parity", "majority") and n == str(problem.dimension)
        return language(f"problem.{kind}", count=problem.dimension) if family else problem.name
    if isinstance(problem, Symbolic):
        return language("table.this_function")
    named = problem.dimension <= 5
    return (
        language("problem.table", outputs=str(problem)) if named else language("problem.this_table")
    )


@singledispatch
def description(problem: Problem, say: Voice) -> Paragraph:
    """Return the paragraph that introduces a problem: its kind and its size."""
    raise unregistered_kind(problem)


@description.register
def _table_described(table: TruthTable, say: Voice) -> Paragraph:
    inputs, rows = say("problem.inputs", count=table.dimension), 2**table.dimension
    return say.paragraph(
        say("problem.about_table", inputs=inputs, count=rows, on=table.positives),
        None if table.is_full else say("problem.dont_cares", count=rows - len(table)),
    )


@description.register
def _wide_described(problem: Symbolic | VotingTable, say: Voice) -> Paragraph:
    if problem.kind == "vote":
        rule = say("vote.rule", text=problem.name) if problem.name else None
        return say.paragraph(
            "vote.about", rule, count=problem.dimension, names=in_runs(problem.inputs)
        )
    assert isinstance(problem, Symbolic)
    free = None if problem.is_full else "table.dont_cares"
    return say.paragraph("table.about", free, total=problem.dimension, count=len(problem.used))


@description.register
def _points_described(points: Points, say: Voice) -> Paragraph:
    return say.paragraph(
        "problem.about_points",
        None
        if isinstance(points, Recoded) and points.original.is_boolean
        else f"problem.by_{points.noun}",
        inputs=say("problem.inputs", count=points.dimension),
        count=len(points),
        on=say("problem.points", count=points.positives),
        off=say("problem.points", count=len(points) - points.positives),
        **_class_names(points, say.language),
    )
