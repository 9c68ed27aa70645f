"""Read a given network: each neuron's value on each row."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from random import Random
from typing import Self

from separability.arithmetic.numbers import Number, approximate
from separability.classroom.kinds.exercise import ExerciseSpec
from separability.classroom.kinds.network import key_network
from separability.classroom.kinds.network_values import Worksheet
from separability.classroom.kinds.problems import random_table
from separability.model.nonlinear.network import Network
from separability.model.nonlinear.unit import Unit
from separability.model.problems.table import TruthTable
from separability.reports import formulas as f
from separability.reports.document import Blank, Block, Table, Text
from separability.reports.sections.network import units_table, values_table
from separability.reports.voice import Voice
from separability.support.errors import InputError


class ReadingExercise(Worksheet):
    """Work out the output of each neuron of a given network on each row."""

    kind = "reading"
    assignment_keys = ("network", "inputs")
    tolerance = 0.005

    @classmethod
    def draw(cls, rng: Random, spec: ExerciseSpec) -> Self:
        """Take the teacher's network, or draw one.

        The problem is the table that the network computes, which the sheet does not show.
        """
        convention, own = spec.convention, spec.network
        if own is None:
            table = random_table(rng, spec.inputs, separable=False)
            units = key_network(table).fed(convention).units
            return cls(table, convention, Network.of(table.inputs, units, convention.tie))
        if not 2 <= (n := len(own.inputs)) <= 4:
            raise InputError("a network to be read has 2 to 4 inputs")
        rows = convention.feed(TruthTable("0" * 2**n)).points.matrix
        if own.tie == "wrong" and not all(map(all, own.evaluation(rows, ()).sides.values())):
            raise InputError("a neuron of the network has a tie; say what a tie does, with tie")
        fires = own.predict(rows).reshape(2**n, -1)[:, -1]
        return cls(TruthTable(fires, own.inputs), convention, own)

    def _part(self, unit: str, row: int) -> str:
        """Name the part of the answer that holds a unit's output on a row, such as `h1(01)`."""
        return f"{unit}({self.problem.row_name(row)})"

    @cached_property
    def _correct_values(self) -> dict[str, float]:
        """The correct output of each unit on each row, by part."""
        found = self.network.evaluation(self.convention.feed(self.problem), ())
        return {
            self._part(unit.name, row): float(found.shown(unit.name, row))
            for row in range(len(self.problem))
            for unit in self.network.units
        }

    def values(self, own: Mapping[str, Number]) -> dict[str, float]:
        values = dict(self._correct_values)
        for row in range(len(self.problem)) if own else ():
            point = self.convention.feed_row(self.problem.point(row))
            known: dict[str, Number | float] = dict(zip(self.network.inputs, point, strict=True))
            for unit in self.network.units:
                part = self._part(unit.name, row)
                value = self._unit_output(unit, known)
                values[part], known[unit.name] = value, own.get(part, value)
        return values

    def _unit_output(self, unit: Unit, known: Mapping[str, Number | float]) -> float:
        """Evaluate one unit on the `known` values of its sources."""
        value = Network.of(unit.sources, [unit], self.network.tie).evaluate(known)[unit.name]
        return value if isinstance(value, float) else approximate(value)

    def question(self, say: Voice) -> Iterator[Block]:
        yield say.paragraph("sheet.ask_reading", tolerance=f.value(self.tolerance))
        yield units_table(say, self.network)

    def answer_form(self, say: Voice) -> Iterator[Block]:
        names, problem = [unit.name for unit in self.network.units], self.problem
        header: list[Text] = [*map(f.name, problem.inputs), *map(f.name, names)]
        cells: list[list[Text]] = [
            [
                *map(f.number, self.convention.feed_row(problem.point(row))),
                *(Blank(self._part(name, row), "value") for name in names),
            ]
            for row in range(len(problem))
        ]
        yield Table(header, cells, "c" * len(header))

    def worked_solution(self, say: Voice) -> Iterator[Block]:
        fed = self.convention.feed(self.problem)
        yield values_table(say, fed, self.network, fed.rows.tolist())
