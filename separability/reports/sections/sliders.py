"""The part of a web page in which the reader moves the weights."""

from collections.abc import Iterator
from math import ceil

from separability.model.problem import Problem
from separability.reports import formulas as f
from separability.reports.document import Block, Playground, Table, Text
from separability.reports.sections.statement import ALL_ROWS
from separability.reports.voice import Voice

_LARGEST = 10**9  # so that the page's arithmetic is exact


def sliders_section(say: Voice, problem: Problem, separable: bool) -> Iterator[Block]:
    d, rows = problem.dimension, problem.rows.tolist() if len(problem) <= ALL_ROWS else []
    if d not in (2, 3) or not rows:
        return
    points = say.convention.feed(problem).points
    x, denominator = points.matrix.integers()
    if max(int(x.max()), -int(x.min()), denominator) > _LARGEST:
        return
    low, high = x.min(axis=0).astype(float), x.max(axis=0).astype(float)
    if problem.levels:
        low[:], high[:] = -say.convention.bipolar, 1
    room = (high - low) * (0.3 if d == 2 else 0) + (high == low) * denominator
    settings = {
        "inputs": [name[:24] for name in problem.inputs],
        "names": list(map(problem.row_name, rows)),
        "points": x.tolist(),
        "denominator": denominator,
        "fires": points.fires.tolist(),
        "relations": list(map(say.convention.relation, points.fires.tolist())),
        "low": (low - room).tolist(),
        "high": (high + room).tolist(),
        "bias": say.convention.bias,
        "reach": 2,
        "offsetReach": max(3, ceil(2 * int(abs(x).sum(axis=1).max()) / denominator)),
        "start": [*(1, 0.5, 0.5)[:d], say.convention.offset(1) * 0.7],
        "holds": say.language("play.holds"),
        "fails": say.language("play.fails"),
        "status": say.language("play.status", held="#", total=len(rows)),
    }
    header = [say.row_heading(problem), say("column.inequality"), say("column.numbers"), ""]
    cells: list[list[Text]] = [
        [problem.row_name(row), say.inequality(problem, row), "", ""] for row in rows
    ]
    yield Playground(
        say.heading("play.heading"),
        say.paragraph("play.move", "play.possible" if separable else "play.impossible"),
        [*f.weights(d), say.offset],
        Table(header, cells, "crcl"),
        settings,
    )
