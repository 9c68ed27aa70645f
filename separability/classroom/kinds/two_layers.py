"""Give a two-layer network for a table that is not separable."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import Self

from separability.analysis.smallest_network import smallest_network
from separability.classroom.attempts import Mark, mark_network
from separability.classroom.drawing import random_table
from separability.classroom.exercise import BOX, Exercise, Solution, Wishes
from separability.classroom.lines import OUTPUT, Line, Unreadable, numbered_part, read_neuron
from separability.model.network import Network
from separability.model.table import TruthTable
from separability.readers.naming import fold
from separability.reports import formulas as f
from separability.reports.document import Block, Table, Text
from separability.reports.sections.units import units_table, values_table
from separability.reports.voice import Voice


class TwoLayers(Exercise):
    kind = "network"

    @classmethod
    def draw(cls, rng: Random, wishes: Wishes) -> Self:
        return cls(random_table(rng, wishes.inputs, separable=False), wishes.convention)

    def task(self, say: Voice) -> Iterator[Block]:
        n = self.table.dimension
        yield say.paragraph("sheet.ask_network")
        yield self.across(say)
        units: list[list[Text]] = [[f.name(h), *[BOX] * (n + 1)] for h in ("h1", "h2")]
        units.append([f.name("y"), BOX, BOX, *[""] * (n - 2), BOX])
        yield Table([say("column.unit"), *f.weights(n), say.offset], units, "c" * (n + 2))

    def solution(self, say: Voice) -> Solution:
        network = _network(self.table)
        fed = network.fed(self.convention)
        units = {f"h{k}": unit for k, unit in enumerate(fed.hidden, 1)} | {"y": fed.output}
        rows = self.table.rows.tolist()
        blocks = [units_table(say, fed), values_table(say, self.table, network, rows)]
        lines = [self.line(name, unit.weights, unit.threshold) for name, unit in units.items()]
        return Solution(list(blocks), lines)

    def part(self, written: str) -> int | None:
        return OUTPUT if fold(written).strip("'. ") == "y" else numbered_part(written)

    def grade(self, say: Voice, lines: dict[int, Line]) -> Mark:
        table = self.table
        count = max(1, *lines)
        for part in range(count + 1):
            if part not in lines:
                raise Unreadable(say("mark.missing_part", part=f"h{part}" if part else "y"))
        hidden = [read_neuron(say, lines[k], table.dimension) for k in range(1, count + 1)]
        return mark_network(say, table, [*hidden, read_neuron(say, lines[OUTPUT], count)])


@lru_cache(maxsize=1024)
def _network(table: TruthTable) -> Network:
    return smallest_network(table, None).network


RECORD = TwoLayers
