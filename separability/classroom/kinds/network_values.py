"""Exercises on a given network, whose answer is a list of numbers."""

import re
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, ClassVar, Self

from separability.arithmetic.numbers import Number, approximate, fraction_text, parse
from separability.classroom.kinds.answers import Lines, Unreadable, read_number
from separability.classroom.kinds.credit import ComparedLine, Credit, Mark, right
from separability.classroom.kinds.exercise import Exercise, Key
from separability.model.convention import Convention
from separability.model.nonlinear.network import Network
from separability.model.nonlinear.unit import Unit
from separability.model.problems.problem import Problem
from separability.reports.document import Inline
from separability.reports.voice import Voice
from separability.support.errors import InputError

_MOST_UNITS = 6


@dataclass(frozen=True)
class Worksheet(Exercise):
    """An exercise whose answer is a list of numbers, worked out on a given network.

    A number earns its share if it is right, or follows from the student's own earlier ones.
    """

    tolerance: ClassVar[float]

    network: Network

    def __post_init__(self) -> None:
        if len(self.network.units) > _MOST_UNITS:
            raise InputError(f"a network to be worked by hand has at most {_MOST_UNITS} neurons")

    def to_json(self) -> dict[str, Any]:
        units = [
            {
                "name": unit.name,
                "activation": unit.activation,
                "weights": {source: fraction_text(w) for source, w in unit.weights.items()},
                "bias": fraction_text(unit.bias),
                "vetoes": list(unit.vetoes),
            }
            for unit in self.network.units
        ]
        return super().to_json() | {"units": units}

    @classmethod
    def from_json(cls, problem: Problem, convention: Convention, fields: dict[str, Any]) -> Self:
        return cls(problem, convention, stored_network(problem, convention, fields))

    @abstractmethod
    def values(self, own: Mapping[str, Number]) -> dict[str, float]:
        """Compute each part's number, from the student's `own` earlier ones where given."""

    def answer_key(self, say: Voice) -> Key:
        return {part: {"value": f"{round(v, 5) + 0:g}"} for part, v in self.values({}).items()}

    def untouched_values(self) -> dict[str, float]:
        """Return what each part would be if no work were done.

        Such a value earns no follow-through credit.
        """
        return {}

    def slips(self, own: Mapping[str, Number]) -> dict[str, dict[str, float]]:
        """Return what each usual mistake would give, by cause and part, from `own` values."""
        return {}

    def canonical_part(self, written: str) -> str | None:
        parts = self.values({})
        return (
            written
            if written in parts
            else {_name_tokens(p): p for p in parts}.get(_name_tokens(written))
        )

    def grade(self, say: Voice, lines: Lines, credit: Credit) -> Mark:
        """Give an equal share for each number, but nothing for one guess repeated throughout."""
        own, read_errors = {}, []
        for part, line in lines.items():
            try:
                own[part] = read_number(say, line, "value")
            except Unreadable as error:
                read_errors.append(error)
        true, following = self.values({}), self.values(own)

        def matches(part: str, wanted: dict[str, float]) -> bool:
            return part in own and abs(approximate(own[part]) - wanted[part]) <= self.tolerance

        missed = [part for part in true if not matches(part, true)]
        idle = self.untouched_values()
        lost = [p for p in missed if not matches(p, following) or (p in idle and matches(p, idle))]
        is_guess = len(own) > 2 and len(set(own.values())) == 1
        if not lost:
            return right(say)

        def outcome(part: str) -> str:
            if part not in own:
                return "unreadable" if part in lines else "missing"
            return "wrong" if part in lost else "follows" if part in missed else "right"

        compared = [
            ComparedLine(part, lines[part].cells if part in lines else {}, key, outcome(part))
            for part, key in self.answer_key(say).items()
        ]
        if is_guess:
            guessed = [replace(line, outcome="") for line in compared]
            return Mark(Fraction(0), [say("mark.all_alike")], "values", read_errors, [], guessed)
        slips, diagnosed = self.slips(own), defaultdict(list)
        for part in lost:
            causes = [c for c, values in slips.items() if part in values and matches(part, values)]
            if len(causes) == 1 and not (part in idle and matches(part, idle)):
                diagnosed[causes[0]].append(part)
        feedback = [say("mark.values", names=_listed(say, lost))]
        feedback += [
            say("mark.likely_in", names=_listed(say, parts), cause=say(f"cause.{cause}"))
            for cause, parts in diagnosed.items()
        ]
        if len(missed) > len(lost):
            feedback.append(say("mark.values_follow", count=len(missed) - len(lost)))
        feedback += [error.sentence for error in read_errors]
        score, cause = 1 - Fraction(len(lost), len(true)), next(iter(diagnosed), "values")
        return Mark(score, feedback, cause, read_errors, compared=compared)


def _listed(say: Voice, parts: list[str]) -> list[Inline]:
    """List parts in a sentence, in quotes, since a neuron's name may also be a word."""
    return say.listing([say("mark.quoted", name=part) for part in parts])


def stored_network(problem: Problem, convention: Convention, fields: dict[str, Any]) -> Network:
    """Rebuild a network from an exercise's stored fields."""
    units = []
    for unit in fields["units"]:
        weights = {str(source): parse(w) for source, w in unit["weights"].items()}
        vetoes = tuple(unit["vetoes"])
        units.append(Unit(unit["name"], unit["activation"], weights, parse(unit["bias"]), vetoes))
    return Network.of(problem.inputs, units, convention.tie)


def _name_tokens(part: str) -> list[str]:
    """Normalise a part's name for matching, so that `Delta(h1)` is `δ(h1)`."""
    return re.findall(r"\w+", part.casefold().replace("delta", "δ"))
