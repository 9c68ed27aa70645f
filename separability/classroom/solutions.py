"""The key's answer to an exercise, as a worked solution and as lines of the spreadsheet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from separability.analysis.minimal_weights import minimal_weights
from separability.analysis.smallest_network import smallest_network
from separability.arithmetic.numbers import Number, show
from separability.classroom.variants import Exercise
from separability.learners.training import MAX_STEPS
from separability.model.neuron import Network
from separability.model.table import TruthTable
from separability.reports.document import Block, Figure, Heading
from separability.reports.sections import contradiction, further, learning, solution, statement
from separability.reports.voice import Voice
from separability.solver.verdict import solve


@dataclass(frozen=True)
class Solution:
    """Each line has its part's name, and then a cell for each weight, the threshold, and rows."""

    blocks: list[Block]
    lines: list[list[str]]


def solution_of(say: Voice, exercise: Exercise) -> Solution:
    table = exercise.table

    def line(part: str, weights: Sequence[Number], threshold: Number, rows: str = "") -> list[str]:
        cells = [*map(show, weights), *[""] * (table.dimension - len(weights))]
        return [part, *cells, show(say.convention.offset(threshold)), rows]

    if exercise.kind == "training":
        trace = exercise.run(MAX_STEPS)
        steps = enumerate(trace.steps, 1)
        name = say.language
        lines = [
            line(name("book.step", number=k), s.weights, s.threshold, table.row_name(s.row))
            for k, s in steps
        ]
        return Solution(list(learning.steps_blocks(say, trace)), lines)
    if exercise.kind == "network":
        network = _network(table)
        hidden = [say.fed(unit) for unit in network.hidden]
        lines = [line(f"h{k}", unit.weights, unit.threshold) for k, unit in enumerate(hidden, 1)]
        lines.append(line("y", network.output.weights, network.output.threshold))
        return Solution(_plain(_checked_network(say, table, network)), lines)
    rows, part = table.rows.tolist(), say.language("book.answer")
    blocks: list[Block] = [statement.system_table(say, table, rows, expand=True)]
    if proof := solve(table).proof:
        named = " ".join(map(table.row_name, proof.rows))
        blocks += contradiction.proof_section(say, table, proof)
        return Solution(_plain(blocks), [[part, *[""] * (table.dimension + 1), named]])
    neuron = minimal_weights(table, None).neuron
    blocks += solution.neuron_section(say, table, neuron, rows, minimal=True)
    return Solution(_plain(blocks), [line(part, neuron.weights, say.fed(neuron).threshold)])


@lru_cache(maxsize=1024)
def _network(table: TruthTable) -> Network:
    return smallest_network(table, None).network


def _checked_network(say: Voice, table: TruthTable, network: Network) -> Iterator[Block]:
    yield from further.network_blocks(say, table, network)
    yield further.network_outputs(say, table, network)


def _plain(blocks: "Iterator[Block] | list[Block]") -> list[Block]:
    return [block for block in blocks if not isinstance(block, Figure | Heading)]
