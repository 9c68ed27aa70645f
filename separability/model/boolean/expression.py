"""Boolean expressions, worked out on whatever has & | ^ and ~. Typed text is parsed, never run."""

import operator
from collections.abc import Callable
from functools import cache, reduce
from itertools import accumulate
from typing import Any, cast

from lark import Lark, Token, Tree, UnexpectedInput
from lark.exceptions import VisitError
from lark.visitors import Transformer_NonRecursive

from separability.model.boolean.notation import in_plain_notation, with_primes
from separability.model.names import natural_order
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
_GATES: dict[str, Callable[[Any, Any], Any]] = {
    "AND": operator.and_,
    "OR": operator.or_,
    "XOR": operator.xor,
    "NAND": lambda a, b: ~(a & b),
    "NOR": lambda a, b: ~(a | b),
    "XNOR": lambda a, b: ~(a ^ b),
    "IFF": lambda a, b: ~(a ^ b),
    "IMPLIES": lambda a, b: ~a | b,
}
_SYMPY: dict[str, Callable[[list[Any]], Any]] = {
    "Not": lambda v: ~v[0],
    "And": lambda v: reduce(operator.and_, v),
    "Or": lambda v: reduce(operator.or_, v),
    "Xor": lambda v: reduce(operator.xor, v),
    "Implies": lambda v: ~v[0] | v[1],
    "Equivalent": lambda v: reduce(operator.and_, v) | ~reduce(operator.or_, v),
    "ITE": lambda v: v[0] & v[1] | ~v[0] & v[2],
}


def parsed(expression: Any, known: tuple[str, ...]) -> tuple[Any, set[str]]:
    """Parse an expression into its tree and the names in it. A `known` name is never a product."""
    if isinstance(expression, str):
        tree = _parse(with_primes(expression), known)
        return tree, {str(t.children[0]) for t in tree.iter_subtrees() if t.data == "input"}
    if hasattr(expression, "free_symbols"):
        return expression, set(map(str, expression.free_symbols))
    raise InputError("an expression is a text or a sympy Boolean expression")


def with_inputs(expression: Any, inputs: tuple[str, ...] | None) -> tuple[Any, tuple[str, ...]]:
    """Parse an expression into its tree and its inputs: those given, or else its names in order."""
    tree, used = parsed(expression, inputs or ())
    names = tuple(natural_order(used)) if inputs is None else inputs
    if unknown := used - set(names):
        raise InputError(f"the expression uses {listed(sorted(unknown))}, not among the inputs")
    return tree, names


def evaluated[T](tree: Any, columns: dict[str, T], true: T) -> T:
    """Evaluate a tree, given each input's value and that of true, in any type with & | ^ and ~."""
    if isinstance(tree, Tree):
        return cast(T, _Evaluator(columns, true).transform(tree))
    return cast(T, _evaluate_sympy(tree, columns, true, 0))


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="iff", parser="lalr", lexer="basic")


def _parse(text: str, known: tuple[str, ...]) -> Tree[Token]:
    """Parse typed text into a tree, or raise an error that says where it cannot be read."""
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


class _Evaluator(Transformer_NonRecursive[Token, Any]):
    """Evaluates a parse tree from its leaves up, with a method for each kind of node."""

    def __init__(self, columns: dict[str, Any], true: Any) -> None:
        super().__init__()
        self.columns, self.true = columns, true

    def transform(self, tree: Tree[Token]) -> Any:
        """Evaluate the tree, and let errors through without lark's wrapper."""
        try:
            return super().transform(tree)
        except VisitError as error:
            raise error.orig_exc from None

    def input(self, parts: list[Token]) -> Any:
        return self.columns[parts[0]]

    def constant(self, parts: list[Token]) -> Any:
        return self.true if parts[0].lower() in ("1", "true", "verdadero") else ~self.true

    def negation(self, parts: list[Any]) -> Any:
        return ~parts[0]

    def product(self, parts: list[Any]) -> Any:
        return parts[0] & parts[1]

    def gate(self, parts: list[Any]) -> Any:
        return _GATES[parts[1].type](parts[0], parts[2])


def _evaluate_sympy(node: Any, columns: dict[str, Any], true: Any, depth: int) -> Any:
    """Evaluate a sympy Boolean expression, as `evaluated` does a parse tree."""
    if node.is_Symbol:
        return columns[str(node)]
    if depth > limits.NESTING:
        raise InputError(f"the expression nests deeper than the limit of {limits.NESTING}")
    if (kind := type(node).__name__) in ("BooleanTrue", "BooleanFalse"):
        return true if node else ~true
    if kind not in _SYMPY:
        raise InputError(f"{quoted(node)} is not a Boolean expression of symbols")
    return _SYMPY[kind]([_evaluate_sympy(part, columns, true, depth + 1) for part in node.args])
