"""A Boolean formula, which can be worked out on one row, on a table, or as a diagram."""

import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from separability.support.errors import InputError

_DEEPEST = 600  # each level takes a frame of the stack
_JOINS = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}


class Values(NamedTuple):
    """What a formula's leaves stand for. They must have the operators & | ^ and ~."""

    true: Any
    input: Callable[[int], Any]
    vote: Callable[[dict[int, int], int], Any]  # of the weights by input, and the quota


@dataclass(frozen=True, eq=False, slots=True)
class Formula:
    """A node of a Boolean formula: an input, a weighted vote, or a gate on its `parts`.

    An "input" has its `place`. A "vote" is true when its `weights` reach its `quota`.
    """

    kind: Literal["input", "vote", "not", "and", "or", "xor"]
    parts: tuple[Formula, ...] = ()
    place: int = 0
    weights: tuple[tuple[int, int], ...] = ()
    quota: int = 0
    depth: int = 0

    @classmethod
    def vote(cls, weights: dict[int, int], quota: int) -> Formula:
        """A weighted vote of inputs by index. The heaviest come first, to keep its BDD small."""
        ranked = sorted(weights.items(), key=lambda pair: -abs(pair[1]))
        return cls("vote", weights=tuple(pair for pair in ranked if pair[1]), quota=quota)

    @classmethod
    def joined(cls, kind: Literal["and", "or", "xor"], parts: Iterable[Formula]) -> Formula:
        """One gate on all the parts, with nested gates of the same kind flattened into it."""
        flat, depth = list[Formula](), 0
        for part in parts:
            flat += part.parts if part.kind == kind else [part]
            depth = max(depth, part.depth + (part.kind != kind))
        if depth > _DEEPEST:
            raise InputError(f"the expression nests deeper than the limit of {_DEEPEST} operators")
        return cls(kind, tuple(flat), depth=depth)

    def __and__(self, other: Formula) -> Formula:
        return Formula.joined("and", (self, other))

    def __or__(self, other: Formula) -> Formula:
        return Formula.joined("or", (self, other))

    def __xor__(self, other: Formula) -> Formula:
        if self.kind == "not":  # so that a chain of equivalences stays flat
            return ~(~self ^ other)
        return Formula.joined("xor", (self, other))

    def __invert__(self) -> Formula:
        return (
            self.parts[0] if self.kind == "not" else Formula("not", (self,), depth=self.depth + 1)
        )

    def value(self, of: Values) -> Any:
        """Evaluate the formula, with its leaves interpreted by `of`."""
        if self.kind == "input":
            return of.input(self.place)
        if self.kind == "vote":
            return of.vote(dict(self.weights), self.quota)
        if self.kind == "not":
            return ~self.parts[0].value(of)
        join, total = _JOINS[self.kind], of.true if self.kind == "and" else ~of.true
        for part in reversed(self.parts):  # a diagram is quickest built from its bottom up
            total = join(part.value(of), total)
        return total

    def leaves(self) -> Iterator[Formula]:
        """Its inputs and votes, in the order in which they appear."""
        waiting = [self]
        while waiting:
            formula = waiting.pop()
            waiting += reversed(formula.parts)
            if formula.kind in ("input", "vote"):
                yield formula

    @property
    def votes(self) -> tuple[tuple[int, int], ...]:
        """The index and the weight of each input that this leaf reads."""
        return ((self.place, 1),) if self.kind == "input" else self.weights


TRUE = Formula("and")
