"""Give a two-layer network for a table that is not separable."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from random import Random
from typing import Self

from separability.analysis.smallest_network import smallest_network
from separability.classroom.kinds.answers import Lines, Unreadable, numbered_part, read_neuron
from separability.classroom.kinds.attempts import mark_units
from separability.classroom.kinds.credit import Credit, Mark
from separability.classroom.kinds.exercise import Exercise, ExerciseSpec, Key
from separability.classroom.kinds.problems import not_separable
from separability.model.nonlinear.network import Network
from separability.model.problems.problem import Problem
from separability.readers.naming import fold
from separability.reports import formulas as f
from separability.reports.document import Blank, Block, Table, Text
from separability.reports.sections.network import units_table
from separability.reports.voice import Voice
from separability.support.budget import Budget


class NetworkExercise(Exercise):
    """Give hidden neurons and an output neuron that together compute the table."""

    kind = "network"
    assignment_keys = ("problem", "inputs")

    @classmethod
    def draw(cls, rng: Random, spec: ExerciseSpec) -> Self:
        return cls(not_separable(rng, spec.inputs, spec.problem), spec.convention)

    @cached_property
    def network(self) -> Network:
        """The answer key's network, on the inputs as the convention codes them."""
        return key_network(self.problem).fed(self.convention)

    def question(self, say: Voice) -> Iterator[Block]:
        yield say.paragraph("sheet.ask_network", count=len(self.network.hidden))
        yield self.problem_table(say)

    def answer_form(self, say: Voice) -> Iterator[Block]:
        """Yield a line for each firing row, and on a web page spare ones for the other rows.

        The output neuron's weights run down the last column, so that any number of them fits.
        """
        n, shown = self.problem.dimension, max(len(self.network.hidden), self.problem.positives)
        hidden: list[list[Text]] = [
            [
                f.name(f"h{k}"),
                *self.blanks(f"h{k}", n, spare=k > shown),
                Blank("y", f"w{k}", spare=k > shown),
            ]
            for k in range(1, max(shown, len(self.problem)) + 1)
        ]
        header: list[Text] = [say("column.unit"), *f.weights(n), say.offset, say("sheet.to_output")]
        yield Table(header, hidden, "c" * len(header))
        (offset,) = self.columns(0)
        yield say.paragraph("sheet.output_offset", [Blank("y", offset)], symbol=say.offset)

    def answer_key(self, say: Voice) -> Key:
        network = self.network
        units = {f"h{k}": unit for k, unit in enumerate(network.hidden, 1)} | {"y": network.output}
        return {name: self.cells(unit.weights, unit.threshold) for name, unit in units.items()}

    def worked_solution(self, say: Voice) -> Iterator[Block]:
        yield units_table(say, self.network)

    def canonical_part(self, written: str) -> str | None:
        if fold(written).strip("'. ") == "y":
            return "y"
        return f"h{number}" if (number := numbered_part(written)) not in (None, "0") else None

    def grade(self, say: Voice, lines: Lines, credit: Credit) -> Mark:
        """Read the student's hidden neurons and output neuron, and mark them as a network."""
        count = max((int(part[1:]) for part in lines if part != "y"), default=1)
        if "y" in lines:  # a stray line that the output does not read is no neuron
            read = [int(column[1:]) for column in lines["y"].cells if column[0] == "w"]
            count = min(count, max([*read, len(self.network.hidden)]))
        hidden = [f"h{k + 1}" for k in range(count)]
        if missing := [part for part in (*hidden, "y") if part not in lines]:
            raise Unreadable(say("mark.missing_part", part=missing[0]))
        units = [read_neuron(say, lines[part], self.problem.dimension) for part in hidden]
        return mark_units(say, self.problem, [*units, read_neuron(say, lines["y"], count)], credit)


@lru_cache(maxsize=1024)
def key_network(problem: Problem) -> Network:
    """Find the smallest network for an answer key.

    A limit on effort, unlike one on time, gives the same network every time.
    """
    return smallest_network(
        problem, timeout=None if problem.is_boolean else Budget.unasked()
    ).network
