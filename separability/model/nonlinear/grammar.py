"""The grammar of arithmetic, such as `2 x1^2 - relu(x2)`. It is parsed, never run."""

import re
from functools import cache
from itertools import accumulate
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput

from separability.arithmetic.numbers import parse, show
from separability.model.names import SUBSCRIPTS
from separability.model.nonlinear.algebra import Node
from separability.support import limits
from separability.support.errors import InputError, quoted

_GRAMMAR = r"""
sum:      first (SIGN product)*
first:    SIGN? product
product:  power ((TIMES | OVER) signed | power)*
signed:   SIGN? power
power:    atom (_POWER NUMBER | RAISED)?
?atom:    NUMBER -> number | NAME -> name | QUOTED -> quoted | "(" sum ")"
        | FUNCTION "(" sum ("," sum)* ")" -> call

FUNCTION.2: /(abs|relu|step|sign|sigmoid|tanh|exp|gauss|sqrt|sin|cos|log)(?=\s*\()/i
          | /(σ|sigmoide|escal[oó]n|signo)(?=\s*\()/i
NAME:       /[^\W\d²³⁴][^\W²³⁴]*/
QUOTED:     /"[^"]+"|'[^']+'|`[^`]+`/
NUMBER:     /([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?/
SIGN:       /[-+−–]/
TIMES:      /[*·⋅×]/
OVER:       "/"
_POWER.2:   /\^|\*\*/
RAISED:     /[²³⁴]/
%ignore /\s+/
"""
_OTHER_NAMES = {
    "σ": "sigmoid",
    "sigmoide": "sigmoid",
    "escalón": "step",
    "escalon": "step",
    "signo": "sign",
}
_NESTING = 30  # brackets; each takes several frames of the stack to evaluate


def parse_arithmetic(text: str, example: str) -> Node:
    """Parse arithmetic into a tree. An error shows the `example` of what to write."""
    depth = max(accumulate((c == "(") - (c == ")") for c in text), default=0)
    if depth > _NESTING:
        raise InputError(f"{quoted(text)} nests {depth:,} brackets; the limit is {_NESTING}")
    try:
        tree: Any = _parser().parse(text.translate(SUBSCRIPTS))
    except UnexpectedInput as error:
        ended = getattr(getattr(error, "token", None), "type", "") == "$END"
        where = (
            "ends too soon" if ended else f"cannot be read at {quoted(text[error.pos_in_stream :])}"
        )
        raise InputError(f"{quoted(text)} {where}; write it like {example!r}") from None
    assert isinstance(tree, Node)
    return tree


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="sum", parser="lalr", transformer=_Builder())


def _signed(sign: str, node: Node) -> Node:
    return node if sign == "+" else Node("minus", (node,))


def _joined(kind: str, parts: list[Node]) -> Node:
    """The sum or the product of the parts, or the part itself if there is only one."""
    return parts[0] if len(parts) == 1 else Node(kind, tuple(parts))


class _Builder(Transformer[Token, Node]):
    """Builds `Node`s as lark parses, with a method for each rule of the grammar."""

    def sum(self, parts: list[Any]) -> Node:
        return _joined("sum", [parts[0], *map(_signed, parts[1::2], parts[2::2], strict=True)])

    def signed(self, parts: list[Any]) -> Node:
        return _signed(*parts) if len(parts) == 2 else _signed("+", parts[0])

    first = signed

    def product(self, parts: list[Any]) -> Node:
        """Multiply the factors, inverting those that follow a `/`."""
        factors = []
        for before, part in zip([None, *parts], parts, strict=False):
            if isinstance(part, Node) and isinstance(before, Node) and part.kind == "number":
                raise InputError(f"there is no sign before {show(part.value)}; write * or +")
            if isinstance(part, Node):
                factors.append(Node("inverse", (part,)) if before == "/" else part)
        return _joined("product", factors)

    def power(self, parts: list[Any]) -> Node:
        base: Node = parts[0]
        if len(parts) == 1:
            return base
        exponent = parse(parts[1].translate(str.maketrans("²³⁴", "234")))
        if not isinstance(exponent, int) or exponent > limits.POWER:
            raise InputError(f"a power is a whole number up to {limits.POWER}, not {parts[1]}")
        return Node("power", (base,), exponent)

    def number(self, parts: list[Token]) -> Node:
        """Read a numeral, but refuse one such as `2e1`, which may be 2 times the input e1."""
        if re.search(r"[eE][-+]?[0-9]$", parts[0]):
            raise InputError(
                f"{parts[0]} may be a number, or a weight and an input; "
                f"write {show(parse(parts[0]))}, or put a space before the letter"
            )
        return Node("number", value=parse(parts[0]))

    def name(self, parts: list[Token]) -> Node:
        return Node("name", value=str(parts[0]))

    def quoted(self, parts: list[Token]) -> Node:
        return Node("name", value=parts[0][1:-1])

    def call(self, parts: list[Any]) -> Node:
        name, *arguments = parts
        if len(arguments) > 1 and name.lower() != "gauss":
            raise InputError(f"{name} takes one value; write decimals with a point")
        return Node(_OTHER_NAMES.get(name.lower(), name.lower()), tuple(arguments))
