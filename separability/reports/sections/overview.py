"""The verdicts on several outputs or classes."""

from collections.abc import Iterator
from math import comb

from separability.analysis.multiclass import ClassVerdicts, Multiclass
from separability.model.problems.points import Dataset
from separability.reports import formulas as f
from separability.reports.document import Block, Math, Table, Text
from separability.reports.voice import Voice
from separability.solver.result import Result

SHOWN = 45  # lines of a table: enough for every pair of ten classes


def verdicts_table(say: Voice, heading: str, results: dict[str, Result]) -> Iterator[Block]:
    """Tabulate a verdict for each named result, with the rows of each proof.

    If they are too many, those that are not separable come first.
    """
    names = list(results)
    if len(names) > SHOWN:
        yield say.paragraph(
            "classes.many", count=len(names), yes=sum(map(bool, results.values())), shown=SHOWN
        )
        names = sorted(names, key=lambda name: results[name].separable)[:SHOWN]
    cells: list[list[Text]] = []
    for name in names:
        result = results[name]
        rows = result.proof and say.rows(result.problem, result.proof.rows)
        section = "classes" if result.intercept else "no_bias"
        cells.append(
            [name, say(f"{section}.clash", rows=rows) if rows else say(f"{section}.separable")]
        )
    yield Table([say(heading), say("column.verdict")], cells, "lp")


def against_rest_section(say: Voice, rest: dict[str, Result]) -> Iterator[Block]:
    """Present the one-vs-rest verdict on each class."""
    yield say.paragraph("classes.three", count=len(rest))
    yield say.heading("classes.rest")
    yield from verdicts_table(say, "column.class", rest)


def _pairs_section(say: Voice, pairs: dict[tuple[str, str], Result]) -> Iterator[Block]:
    """Present the one-vs-one verdict on each pair."""
    yield say.heading("classes.pairs")
    named = {say.language("classes.against", a=a, b=b): r for (a, b), r in pairs.items()}
    yield from verdicts_table(say, "column.pair", named)


def partial_section(say: Voice, data: Dataset, found: ClassVerdicts) -> Iterator[Block]:
    """Present the verdicts on classes and pairs that were found before time ran out."""
    if found.one_vs_rest:
        yield say.heading("classes.rest")
        yield from verdicts_table(say, "column.class", found.one_vs_rest)
    if found.pairs:
        yield from _pairs_section(say, found.pairs)
    m = len(data.classes)
    yield say.paragraph(
        "classes.partial",
        rest=len(found.one_vs_rest),
        classes=m,
        decided=len(found.pairs),
        pairs=comb(m, 2),
    )


def classes_section(say: Voice, data: Dataset, found: Multiclass) -> Iterator[Block]:
    """Present three multiclass verdicts: one-vs-rest, one-vs-one, and argmax of linear scores."""
    yield from against_rest_section(say, found.one_vs_rest)
    yield from _pairs_section(say, found.pairs)
    yield say.heading("classes.argmax")
    if (scores := found.argmax.scores) is None:
        rows = sorted({row for row, _ in found.argmax.multipliers or ()})
        yield say.paragraph(
            "classes.no_scores", rows=say.rows(data.against_rest(data.classes[0]), rows)
        )
        return
    yield say.paragraph("classes.scores")
    symbols = [*f.weights(len(data.inputs), "x"), Math()]
    if say.convention.bipolar and data.matrix.is_binary:
        scores = {name: (w, 2 * bias + sum(w)) for name, (w, bias) in scores.items()}
    cells: list[list[Text]] = [
        [name, f.linear([*w, bias], symbols, 6)] for name, (w, bias) in scores.items()
    ]
    yield Table([say("column.class"), say("column.score")], cells[:SHOWN], "ll")
