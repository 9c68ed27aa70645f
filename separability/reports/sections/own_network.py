"""The reader's own neuron or network, tried on every row."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from separability.arithmetic.numbers import Array
from separability.figures import gallery
from separability.model.nonlinear.matching import have_same_rows
from separability.model.nonlinear.network import Network
from separability.model.nonlinear.unit import SMOOTH
from separability.model.problems.problem import Problem
from separability.model.problems.recoded import Bipolar
from separability.reports import formulas as f
from separability.reports.document import Block, Table
from separability.reports.sections.network import (
    diagram,
    network_figures,
    units_table,
    values_table,
)
from separability.reports.sections.statement import ALL_ROWS
from separability.reports.voice import Voice


def failing_rows(problems: dict[str, Problem], network: Network) -> dict[str, Array]:
    """Return the rows that the network misclassifies, for each output."""
    return {
        output: gallery.failing_rows(problem, network, output)
        for output, problem in problems.items()
    }


def own_section(say: Voice, problems: dict[str, Problem], network: Network) -> Iterator[Block]:
    """Present the reader's own network, and check it against each output's problem.

    The problems and the network must already be recoded for the convention.
    """
    say = replace(say, convention=replace(say.convention.fed, tie=network.tie))
    yield say.heading("own.neuron" if len(network.units) == 1 else "own.network")
    yield units_table(say, network)
    yield diagram(say, network)
    failing = failing_rows(problems, network)
    yield from checked_rows(say, problems, network, failing)
    for output, problem in list(problems.items())[:2]:
        yield from network_figures(say, problem, network, output, failing[output])


def checked_rows(
    say: Voice, problems: dict[str, Problem], network: Network, failing: dict[str, Array]
) -> Iterator[Block]:
    """Tabulate the network's outputs beside the targets, and say how many rows are right.

    The table has every row of a small problem, and otherwise some of those that fail.
    """
    if not have_same_rows(problems.values()):
        for output, each in problems.items():
            yield from checked_rows(say, {output: each}, network, {output: failing[output]})
        return
    problem = next(iter(problems.values()))
    wrong = np.unique(np.concatenate(list(failing.values()))).tolist()
    rows = problem.rows.tolist() if len(problem) <= ALL_ROWS else wrong[:ALL_ROWS]
    kinds = dict.fromkeys(network[output].activation for output in problems)
    thresholds = any(unit.kind.is_threshold for unit in network.units)
    yield say.paragraph(
        "convention.bipolar" if isinstance(problem, Bipolar) else None,
        *(f"own.fires_{kind}" for kind in kinds),
        f"own.tie_{network.tie}" if thresholds else None,
        "own.rounded" if any(unit.activation in SMOOTH for unit in network.units) else None,
    )
    if rows:
        table = values_table(say, problem, network, rows, failing)
        targets = [[str(int(bool(each.label(row)))) for each in problems.values()] for row in rows]
        header = [say("own.wanted", name=f.name(output)) for output in problems]
        yield Table(
            [*table.header[:-1], *header, table.header[-1]],
            [
                [*cells[:-1], *more, cells[-1]]
                for cells, more in zip(table.rows, targets, strict=True)
            ],
            table.align[:-1] + "c" * len(header) + "l",
        )
    held = say("play.status", held=len(problem) - len(wrong), total=len(problem))
    if not wrong:
        yield say.paragraph([*held, "."], "mark.right")
        return
    found = network.evaluation(problem.take(np.array(wrong[:1])), list(problems))
    tied = [name for name, sides in found.sides.items() if not sides[0] and network.tie == "wrong"]
    tie = tied and say("own.tied", rows=say.rows(problem, wrong[:1]), unit=f.name(tied[0]))
    yield say.paragraph([*held, "."], say("mlp.wrong", rows=say.rows(problem, wrong)), tie or None)
