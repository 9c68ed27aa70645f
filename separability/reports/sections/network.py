"""Sections on a network: its units, what each outputs on each row, and why it works."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

import numpy as np

from separability.analysis.smallest_network import SmallestNetwork
from separability.arithmetic.numbers import Array, rounded
from separability.figures import gallery
from separability.model.nonlinear.network import Network
from separability.model.nonlinear.unit import Unit
from separability.model.problems.problem import Problem
from separability.reports import formulas as f
from separability.reports.document import Block, Figure, Math, Paragraph, Table, Text, inlines
from separability.reports.voice import Voice

# What a table has room for.
_SHOWN_UNITS = 12
_SHOWN_TERMS = 10  # of one unit's formula
_SHOWN_COLUMNS = 9  # of units' outputs

_REGIONS_CAPTIONS = {1: "regions_1d", 2: "regions", 3: "regions_3d"}  # by the number of inputs


def formula(unit: Unit, rounded_to: int | None = None) -> Math:
    """Write a unit as its activation function applied to its weighted sum."""
    values = [*unit.weights.values(), unit.bias]
    if rounded_to:
        values = [Fraction(rounded(value, rounded_to)) for value in values]
    total = f.linear(values, [*map(f.name, unit.weights), Math()], _SHOWN_TERMS)
    return total if unit.activation == "linear" else f.applied(unit.activation, total)


def _fires_when(say: Voice, unit: Unit) -> Math:
    """Write the inequality under which a threshold unit fires."""
    sources, relation = list(map(f.name, unit.weights)), f.operator(say.convention.relation(True))
    weights = list(unit.weights.values())
    if say.convention.bias:
        return f.linear([*weights, unit.bias], [*sources, Math()]) + relation + f.number(0)
    return f.linear(weights, sources) + relation + f.number(-unit.bias)


def units_table(say: Voice, network: Network, rounded_to: int | None = None) -> Table:
    """Tabulate a network's units: as inequalities if all are step units, else as formulas."""
    plain = all(unit.activation == "step" for unit in network.units)
    shown = [
        u
        for k, u in enumerate(network.units)
        if k < _SHOWN_UNITS or u.name in network.outputs[:_SHOWN_UNITS]
    ]
    cells: list[list[Text]] = []
    for unit in shown:
        text = inlines(_fires_when(say, unit) if plain else formula(unit, rounded_to))
        if unit.vetoes:
            text += say("own.unless", names=say.listing(list(map(f.name, unit.vetoes))))
        cells.append([f.name(unit.name), text])
    if len(shown) < len(network.units):
        cells.insert(_SHOWN_UNITS, [f.mark("⋯"), ""])
    return Table(
        [say("column.unit"), say("column.fires_when" if plain else "column.value")], cells, "cl"
    )


def values_table(
    say: Voice,
    problem: Problem,
    network: Network,
    rows: list[int],
    failing: dict[str, Array] | None = None,
) -> Table:
    """Tabulate each unit's output on these rows.

    Given each output's `failing` rows, a last column says whether the row is right.
    """
    found = network.evaluation(problem.take(np.array(rows, np.intp)), judged=())
    names = [unit.name for unit in network.units][-_SHOWN_COLUMNS:]
    header: list[Text] = [say.row_heading(problem), *map(f.name, names)]
    cells: list[list[Text]] = []
    for i, row in enumerate(rows):
        cells.append([problem.row_name(row), *(f.value(found.shown(name, i)) for name in names)])
        if failing is not None:
            wrong = [name for name, bad in failing.items() if row in bad]
            outcome = say("play.fails" if wrong else "play.holds")
            cells[-1].append(
                say("own.fails_in", names=", ".join(wrong))
                if wrong and len(failing) > 1
                else outcome
            )
    header += [] if failing is None else [say("column.outcome")]
    return Table(header, cells, "c" + "r" * len(names) + "l" * (failing is not None))


def network_figures(
    say: Voice, problem: Problem, network: Network, output: str, failing: Array
) -> Iterator[Block]:
    """Yield the figures of a network's decision regions and hidden space, where they fit.

    The problem and the network must already be recoded for the convention.
    """
    if problem.dimension in (1, 2, 3):
        yield regions_figure(say, problem, network, output, failing)
    yield from hidden_figure(say, problem, network, output)


def regions_figure(
    say: Voice, problem: Problem, network: Network, output: str, failing: Array
) -> Figure:
    """Return the figure of one output's decision regions, with the `failing` rows marked."""
    lone = len(network.units) == 1
    caption = "own_neuron" if lone else _REGIONS_CAPTIONS[problem.dimension]
    figure = say.figure(
        caption, lambda words: gallery.regions(problem, network, output, failing, words)
    )
    which = say("caption.output", name=f.name(output)) if len(network.outputs) > 1 else None
    squares = "caption.squares" if len(failing) else None
    return replace(figure, caption=say.paragraph(which, f"caption.{caption}", squares).text)


def hidden_figure(say: Voice, problem: Problem, network: Network, output: str) -> Iterator[Block]:
    """Yield the figure of the rows in the hidden units' space, if that can be drawn."""
    if gallery.has_hidden_space(network, output):
        yield say.figure(
            "hidden", lambda words: gallery.hidden_space(problem, network, output, words)
        )


def diagram(say: Voice, network: Network) -> Figure:
    """Return the figure of a network's units and the weights between them."""
    caption = "neuron" if len(network.units) == 1 else "network"
    return say.figure(caption, lambda words: gallery.diagram(network, say.convention, words))


def why_it_works(say: Voice, problem: Problem, network: Network) -> Paragraph:
    """Explain that a hidden layer of threshold units maps the rows to separable points."""
    patterns = network.hidden_outputs(problem).astype(int).tolist()
    landed: dict[tuple[int, ...], list[int]] = {}
    for row, pattern in zip(problem.rows.tolist(), patterns, strict=True):
        landed.setdefault(tuple(pattern), []).append(row)
    pattern, rows = max(landed.items(), key=lambda pair: len(pair[1]))
    point = f.vector(list(map(f.number, pattern)))
    together = say("network.together", rows=say.rows(problem, rows), point=point)
    sizes = {"count": len(problem), "points": len(landed)}
    return say.paragraph(
        "network.why", together if len(rows) > 1 else None, "network.now_separable", **sizes
    )


def smallest_network_section(
    say: Voice, problem: Problem, found: SmallestNetwork
) -> Iterator[Block]:
    """Present the network with the fewest hidden units found, and whether that is proved."""
    yield say.heading("network.heading")
    if not found.hidden_units:
        yield say.paragraph("network.none_needed")
        return
    least = "network.proved" if found.proved else say("network.unproved", count=found.at_least)
    yield say.paragraph("network.found", least, count=found.hidden_units)
    fed, network = say.convention.feed(problem), found.network.fed(say.convention)
    yield units_table(say, network)
    if len(network.units) * problem.dimension <= 12:
        yield diagram(say, network)
    yield why_it_works(say, fed, network)
    if len(problem) <= 8:
        yield values_table(say, fed, network, fed.rows.tolist())
    if problem.dimension in (1, 2):  # in a cube, the facets would say little
        yield regions_figure(say, fed, network, network.outputs[0], np.arange(0))
    yield from hidden_figure(say, fed, network, network.outputs[0])
