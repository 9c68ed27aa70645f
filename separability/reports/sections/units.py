"""A network's units, and what each gives on each row."""

from collections.abc import Iterator

from separability.figures import gallery
from separability.model.network import Network
from separability.model.problem import Problem
from separability.reports import formulas as f
from separability.reports.document import Block, Math, Table, Text
from separability.reports.voice import Voice

_UNITS = 12


def network_blocks(say: Voice, problem: Problem, network: Network) -> Iterator[Block]:
    names, hidden = list(map(f.name, problem.inputs)), f.weights(len(network.hidden), "h")
    units = [
        (h, names, say.fed(unit)) for h, unit in zip(hidden[:_UNITS], network.hidden, strict=False)
    ]
    cells: list[list[Text]] = []
    for symbol, inputs, unit in [*units, (f.math("y"), hidden, network.output)]:
        relation = f.operator(say.convention.relation(True))
        if say.convention.bias:
            test = (
                f.linear([*unit.weights, -unit.threshold], [*inputs, Math()])
                + relation
                + f.number(0)
            )
        else:
            test = f.linear(unit.weights, inputs) + relation + f.number(unit.threshold)
        cells.append([symbol, test])
    if len(hidden) > _UNITS:
        cells.insert(-1, [f.mark("⋯"), ""])
    yield Table([say("column.unit"), say("column.fires_when")], cells, "cl")
    if len(hidden) * problem.dimension <= 9:
        yield say.figure(
            "network", lambda words: gallery.diagram(problem.inputs, network, say.convention, words)
        )
    if len(hidden) <= 4 and problem.dimension == 2:
        fed = say.convention.feed(problem), network.fed(say.convention)
        yield say.figure("lines", lambda words: gallery.network_lines(*fed, words))


def network_outputs(say: Voice, problem: Problem, network: Network) -> Table:
    """What each neuron gives on each row."""
    names = [*f.weights(len(network.hidden), "h"), f.math("y")]
    columns = [*network.hidden_outputs(problem).T, network.predict(problem)]
    cells: list[list[Text]] = [
        [n, *(str(int(v)) for v in c)] for n, c in zip(names, columns, strict=True)
    ]
    rows = map(problem.row_name, problem.rows.tolist())
    return Table([say.row_heading(problem), *rows], cells, "c" * (1 + len(problem)))
