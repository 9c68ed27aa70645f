"""The part of a web page in which the reader moves the weights."""

from collections.abc import Iterator

from separability.reports import embedding
from separability.reports.document import Block, Playground
from separability.reports.scales import Scale
from separability.reports.voice import Voice
from separability.solver.result import Result


def sliders_section(say: Voice, result: Result) -> Iterator[Block]:
    if result.problem.dimension not in (2, 3) or not len(result.problem):
        return
    heading = say.heading("play.heading")
    if len(result.problem) > embedding.MOST_ROWS:
        yield Playground(heading, say.paragraph("play.too_many", count=embedding.MOST_ROWS))
        return
    fed = result.fed(say.convention)
    scale = Scale.reaching(fed.problem.points, bool(fed.problem.levels), fed.neuron)
    typing = fed.neuron and not scale.snapped(fed.neuron)
    introduction = say.paragraph(
        "play.move_line" if fed.problem.dimension == 2 else "play.move_plane",
        "play.possible" if result else "play.impossible",
        "play.type" if typing else None,
    )
    problem = embedding.bench(say, fed.problem, scale)
    yield Playground(heading, introduction, problem, embedding.page_settings(say))
