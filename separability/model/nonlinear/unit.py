"""One unit of a network, and the text that defines it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import prod
from typing import Any

import numpy as np

from separability.arithmetic.numbers import Number, absolute, show
from separability.model.convention import Tie
from separability.model.names import SUBSCRIPTS
from separability.model.nonlinear.algebra import Node, split_outside_brackets, written_name
from separability.support.errors import InputError, quoted
lazy from separability.model.nonlinear.grammar import parse_arithmetic

_HALF = Fraction(1, 2)
EXAMPLE = "h = step(x1 + x2 - 1.5); y = step(x1 + x2 - 2 h - 0.5)"
_DEFINITION = re.compile(
    r"(?:([^\W\d]\w*)\s*=)?(.*?)(?:\b(?:unless|salvo)\b(.*))?", re.DOTALL | re.IGNORECASE
)


@dataclass(frozen=True)
class Activation:
    """An activation function, with its derivative if it has one.

    A unit counts as firing where z is above its `level`, and gives `low` when it is vetoed. `slope`
    is the derivative in terms of the value a, which `slope_text` writes out.
    """

    in_floats: Callable[[Any], Any]
    low: int
    level: Number = 0
    slope: Callable[[float], float] | None = None
    slope_text: str = ""

    @property
    def is_threshold(self) -> bool:
        return self.slope is None


ACTIVATIONS = {
    "step": Activation(lambda z: 1.0 * (z > 0), 0),
    "sign": Activation(lambda z: 2.0 * (z > 0) - 1, -1),
    "linear": Activation(lambda z: z, 0, _HALF, lambda a: 1, "1"),
    "relu": Activation(lambda z: z * (z > 0), 0, _HALF, lambda a: float(a > 0), "[a > 0]"),
    "sigmoid": Activation(
        lambda z: 0.5 + 0.5 * np.tanh(z / 2), 0, 0, lambda a: a * (1 - a), "a·(1 − a)"
    ),
    "tanh": Activation(np.tanh, -1, 0, lambda a: 1 - a * a, "(1 − a·a)"),
}
SMOOTH = ("sigmoid", "tanh")  # their values are irrational


@dataclass(frozen=True)
class Unit:
    """A unit that gives activation(weights . sources + bias), unless a veto is above 0."""

    name: str
    activation: str
    weights: Mapping[str, Number] = field(hash=False)
    bias: Number = 0
    vetoes: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str, tie: Tie = "wrong") -> Unit:
        """Read one unit's definition. A unit with no name is `y`, or `z` if it reads a `y`."""
        match = _DEFINITION.fullmatch(text.translate(SUBSCRIPTS))
        assert match is not None
        name = match[1] or ("z" if re.search(r"(?<![^\W\d])y\b", match[2]) else "y")
        tree = parse_arithmetic(_as_step(match[2].strip(), tie), EXAMPLE)
        activation = tree.kind if tree.kind in ACTIVATIONS else "linear"
        terms = _linear(tree.parts[0] if tree.kind in ACTIVATIONS else tree, name)
        vetoes = tuple(v.strip("\"'`") for v in split_outside_brackets(match[3] or "", ","))
        if match[3] is not None and not (vetoes and all(_is_name(v, match[3]) for v in vetoes)):
            raise InputError(
                f"after 'unless', name what vetoes {quoted(name)}, as in 'unless a, b'"
            )
        bias = terms.pop("", 0)
        return cls(name, activation, terms, bias, vetoes)

    @property
    def kind(self) -> Activation:
        return ACTIVATIONS[self.activation]

    @property
    def sources(self) -> list[str]:
        """The names of the inputs and units that it reads, its vetoes included."""
        return list(dict.fromkeys([*self.weights, *self.vetoes]))

    def renamed(self, names: Mapping[str, str]) -> Unit:
        """The unit with its name and its sources replaced as `names` says."""
        weights: dict[str, Number] = {}
        for source, weight in self.weights.items():  # two names may stand for one input
            new = names.get(source, source)
            weights[new] = weights.get(new, 0) + weight
        vetoes = tuple(names.get(source, source) for source in self.vetoes)
        return Unit(names.get(self.name, self.name), self.activation, weights, self.bias, vetoes)

    def __str__(self) -> str:
        """The unit's definition, as `parse` reads it."""
        terms = [_term(w, written_name(source)) for source, w in self.weights.items()]
        terms += [_term(self.bias, "")] * bool(self.bias or not terms)
        total = re.sub(r"^\+ |(?<=^-) ", "", " ".join(terms))
        value = total if self.activation == "linear" else f"{self.activation}({total})"
        vetoes = ", ".join(map(written_name, self.vetoes))
        return f"{self.name} = {value}" + f" unless {vetoes}" * bool(vetoes)


def _as_step(text: str, tie: Tie) -> str:
    """Rewrite `a > b` as `step(a - b)`. The sign must agree with the network's rule for ties."""
    if not (match := re.fullmatch(r"""((?:"[^"]*"|[^">≥])+)(>=|≥|>)(.+)""", text, re.DOTALL)):
        return text
    if (match[2] == ">") == (tie == "fires"):
        needed = "silent" if match[2] == ">" else "fires"
        raise InputError(
            f"{quoted(text)} needs the rule for ties {needed!r}; set --tie, or tie, to that"
        )
    return f"step({match[1]} - ({match[3]}))"


def _is_name(name: str, written: str) -> bool:
    """Whether the name is an identifier, or was `written` in quotes."""
    return written_name(name) == name or bool(re.search(f"[\"'`]{re.escape(name)}", written))


def _term(weight: Number, name: str) -> str:
    """One term of a weighted sum with its sign, such as `- 2 x1`."""
    size = "" if name and absolute(weight) == 1 else show(absolute(weight))
    return " ".join(filter(None, ("-" if weight < 0 else "+", size, name)))


def _linear(node: Node, unit: str) -> dict[str, Number]:
    """The coefficient of each name in an affine expression. The constant has an empty name."""
    if node.kind in ("number", "name"):
        return {"": node.value} if node.kind == "number" else {node.value: 1}
    parts = [_linear(part, unit) for part in node.parts]
    total: dict[str, Number] = {}
    if node.kind in ("sum", "minus"):
        for name, weight in (pair for part in parts for pair in part.items()):
            total[name] = total.get(name, 0) + (weight if node.kind == "sum" else -weight)
        return total
    varying = [part for part in parts if set(part) != {""}]
    factor = prod(part[""] for part in parts if set(part) == {""})
    if node.kind == "product" and len(varying) < 2:
        return {name: factor * weight for name, weight in (varying or [{"": 1}])[0].items()}
    if node.kind == "inverse" and not varying and factor:
        return {"": 1 / Fraction(factor)}
    raise InputError(
        f"{quoted(unit)} must be a weighted sum, or step, sign, relu, sigmoid or tanh of one; "
        "give each inner function a unit of its own, and give products as features"
    )
