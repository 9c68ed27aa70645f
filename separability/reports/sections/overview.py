"""The verdicts on several outputs or classes, in one table."""

from collections.abc import Iterator

from separability.reports.document import Block, Table, Text
from separability.reports.voice import Voice
from separability.solver.result import Result

SHOWN = 45


def verdicts_table(say: Voice, heading: str, results: dict[str, Result]) -> Iterator[Block]:
    """If they are too many, those that are not separable come first."""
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
        cells.append([name, say("classes.clash", rows=rows) if rows else say("classes.separable")])
    yield Table([say(heading), say("column.verdict")], cells, "lp")
