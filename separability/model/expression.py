"""Boolean expressions, worked out on all rows at once. Typed text is parsed, never run."""

import operator
from collections.abc import Callable
from functools import cache, reduce
from itertools import accumulate
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput
from lark.visitors import Transformer_NonRecursive

from separability.arithmetic import bitsets
from separability.model.names import natural_order
from separability.model.notation import in_plain_notation, with_primes
from separability.support import limits
from separability.support.errors import InputError, listed, quoted

_GRAMMAR = r"""
?iff:     implies | iff IFF implies -> gate
?implies: or | or IMPLIES implies -> gate
?or:      xor | or (OR | NOR) xor -> gate
?xor:     and | xor (XOR | XNOR) and -> gate
?and:     not | and (AND | NAND) not -> gate | and not -> product
?not:     atom | _NOT not -> negation
?atom:    NAME -> input | CONSTANT -> constant | _OPEN iff _CLOSE | atom _PRIME -> negation

IFF.3:      /<->|<=>|↔|⇔|≡|==|iff\b/i
IMPLIES.3:  /->|=>|→|⇒|>>|implies\b/i
OR.2:       /\|\|?|\+|∨|or\b/i
NOR.2:      /↓|⊽|nor\b/i
XOR.3:      /\^|⊕|⊻|!=|xor\b/i
XNOR.2:     /⊙|xnor\b/i
AND.2:      /&&?|\*|·|⋅|∧|and\b/i
NAND.2:     /↑|⊼|nand\b/i
_NOT.2:     /!|~|¬|not\b/i
CONSTANT.2: /(0|1|true|false|verdadero|falso)\b/i
NAME:       /[^\W\d]\w*/
_PRIME:     /['’′]/
_OPEN:      /[(\[]/
_CLOSE:     /[)\]]/
%ignore /\s+/
"""
# -1 has every bit set, so `~` negates a set of rows of any size.
_GATES: dict[str, Callable[[int, int], int]] = {
    "AND": operator.and_,
    "OR": operator.or_,
    "XOR": operator.xor,
    "NAND": lambda a, b: ~(a & b),
    "NOR": lambda a, b: ~(a | b),
    "XNOR": lambda a, b: ~(a ^ b),
    "IFF": lambda a, b: ~(a ^ b),
    "IMPLIES": lambda a, b: ~a | b,
}
_SYMPY: dict[str, Callable[[list[int]], int]] = {
    "BooleanTrue": lambda _: -1,
    "BooleanFalse": lambda _: 0,
    "Not": lambda v: ~v[0],
    "And": lambda v: reduce(operator.and_, v),
    "Or": lambda v: reduce(operator.or_, v),
    "Xor": lambda v: reduce(operator.xor, v),
    "Implies": lambda v: ~v[0] | v[1],
    "Equivalent": lambda v: reduce(operator.and_, v) | ~reduce(operator.or_, v),
    "ITE": lambda v: v[0] & v[1] | ~v[0] & v[2],
}


def tabulate(expression: Any, inputs: tuple[str, ...] | None) -> tuple[tuple[str, ...], int]:
    """The names of the inputs, and the set of rows on which the expression is true."""
    if isinstance(expression, str):
        tree = _parse(with_primes(expression), inputs or ())
        used = {str(t.children[0]) for t in tree.iter_subtrees() if t.data == "input"}
    elif hasattr(expression, "free_symbols"):
        used = set(map(str, expression.free_symbols))
    else:
        raise InputError("an expression is a text or a sympy Boolean expression")
    names = tuple(natural_order(used)) if inputs is None else inputs
    if unknown := used - set(names):
        raise InputError(f"the expression uses {listed(sorted(unknown))}, not among the inputs")
    limits.check_inputs(len(names), "the expression")
    columns = dict(zip(names, bitsets.one_rows(len(names)), strict=True))
    if isinstance(expression, str):
        rows = _Evaluator(columns).transform(tree)
    else:
        rows = _evaluate_sympy(expression, columns, 0)
    return names, rows & bitsets.everything(len(names))


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="iff", parser="lalr", lexer="basic")


def _parse(text: str, known: tuple[str, ...]) -> "Tree[Token]":
    depth = max(accumulate((c in "([") - (c in ")]") for c in text), default=0)
    if depth > limits.NESTING:
        raise InputError(f"the expression nests {depth:,} brackets; the limit is {limits.NESTING}")
    parser: Any = _parser().parse_interactive()
    try:
        for token in in_plain_notation(text, list(_parser().lex(text)), known):
            parser.feed_token(token)
        tree: Tree[Token] = parser.feed_eof()
    except UnexpectedInput as error:
        if getattr(getattr(error, "token", None), "type", "") == "$END":
            raise InputError(
                f"the expression {quoted(text)} ends too soon; add the missing input or bracket"
            ) from None
        at = error.pos_in_stream or 0
        raise InputError(
            f"the expression cannot be read at character {at + 1}, {quoted(text[at:])}; "
            "write it like 'a and not (b xor c)'"
        ) from None
    return tree


class _Evaluator(Transformer_NonRecursive[Token, int]):
    def __init__(self, columns: dict[str, int]) -> None:
        super().__init__()
        self.columns = columns

    def input(self, parts: list[Token]) -> int:
        return self.columns[parts[0]]

    def constant(self, parts: list[Token]) -> int:
        return -1 if parts[0].lower() in ("1", "true", "verdadero") else 0

    def negation(self, parts: list[int]) -> int:
        return ~parts[0]

    def product(self, parts: list[int]) -> int:
        return parts[0] & parts[1]

    def gate(self, parts: list[Any]) -> int:
        return _GATES[parts[1].type](parts[0], parts[2])


def _evaluate_sympy(node: Any, columns: dict[str, int], depth: int) -> int:
    if node.is_Symbol:
        return columns[str(node)]
    if depth > limits.NESTING:
        raise InputError(f"the expression nests deeper than the limit of {limits.NESTING}")
    kind = type(node).__name__
    if kind not in _SYMPY:
        raise InputError(f"{quoted(node)} is not a Boolean expression of symbols")
    return _SYMPY[kind]([_evaluate_sympy(part, columns, depth + 1) for part in node.args])
