"""How textbooks write expressions: bars for not, letters side by side for and, Spanish words."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

from lark import Token

from separability.model.names import SUBSCRIPTS
from separability.support.errors import InputError, quoted

_LETTER = r"[^\W\d_]_?\d*"
_SPELLED_OUT = re.compile(r"[&|∧∨*·⋅]|\b(and|or|not|xor|nand|nor|xnor|implies|iff)\b", re.I)
_AND = re.compile(r"[&∧*·⋅]|\band\b", re.I)
_MACRON, _OVERLINE = "\u0304", "\u0305"
_SPANISH_GATES = {"y": "AND", "o": "OR", "ó": "OR", "implica": "IMPLIES", "sii": "IFF"}
_OPERAND_ENDS = ("NAME", "CONSTANT", "_CLOSE", "_PRIME")
_OPERAND_STARTS = ("NAME", "CONSTANT", "_OPEN", "_NOT")


def with_primes(text: str) -> str:
    """Rewrite each negation bar as a prime. Macrons stand apart, but overlines join into one."""
    text = re.sub(rf"(?:[^{_OVERLINE}]{_OVERLINE})+\d*", _under_one_bar, text.translate(SUBSCRIPTS))
    spelled_out = _SPELLED_OUT.search(text)

    def unbarred(word: re.Match[str]) -> str:
        letters = unicodedata.normalize("NFD", word[0])
        if _MACRON not in letters or (spelled_out and sum(map(str.isalpha, letters)) > 1):
            return word[0]
        return re.sub(rf"{_MACRON}(_?\d*)", r"\1'", letters)

    return re.sub(rf"[\w{_MACRON}]+", unbarred, text)


def _under_one_bar(run: re.Match[str]) -> str:
    """Rewrite one overlined run with a prime, and refuse it if it may be several bars."""
    covered = run[0].replace(_OVERLINE, "")
    if re.fullmatch(_LETTER, covered):
        return f"{covered}'"
    if re.fullmatch(r"\w+", covered):
        apart = "".join(f"{letter}'" for letter in re.findall(_LETTER, covered))
        raise InputError(
            f"the bar over {quoted(covered)} may be one bar or several; "
            f"write ({covered})' or {apart}"
        )
    return f"({covered})'"


def in_plain_notation(text: str, tokens: list[Token], known: tuple[str, ...]) -> Iterator[Token]:
    """The tokens, with Spanish words as operators and with products taken apart."""
    tokens = _with_spanish_operators(tokens, known)
    names = {str(token) for token in tokens if token.type == "NAME"}
    textbook = bool(re.search("[+'’′⊕]", text)) and not _SPELLED_OUT.search(text)
    letters = Counter(letter for name in names for letter in set(re.findall(_LETTER, name)))
    for previous, token in zip([None, *tokens], tokens, strict=False):
        _refuse_missing_operator(previous, token)
        parts = _factors(token, known, letters, textbook) if token.type == "NAME" else [token]
        if not known and len(parts) == 1 and token.type == "NAME":
            _refuse_likely_product(token, names, letters, has_and=bool(_AND.search(text)))
        yield from (token.update(value=str(part)) for part in parts)


def _with_spanish_operators(tokens: list[Token], known: tuple[str, ...]) -> list[Token]:
    """The tokens, with Spanish words such as `y`, `o` and `no` turned into operators.

    A word is an operator where only an operator can stand, so `y` may be an input as well.
    """
    read: list[Token] = []
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        word = token.lower() if token.type == "NAME" and token not in known else ""
        after_operand = bool(read) and read[-1].type in _OPERAND_ENDS
        if following is None or following.type not in _OPERAND_STARTS:
            read.append(token)
        elif word in _SPANISH_GATES and after_operand:
            read.append(token.update(type=_SPANISH_GATES[word]))
        else:
            read.append(token.update(type="_NOT") if word == "no" and not after_operand else token)
    spanish = {new.lower() for old, new in zip(tokens, read, strict=True) if new.type != old.type}
    if spanish == {"y"} and {"x", "z", "y"} & {t.lower() for t in read if t.type == "NAME"}:
        raise InputError("the expression's y may be an input or the Spanish for and; write & or *")
    return read


def _factors(name: str, known: tuple[str, ...], letters: Counter[str], textbook: bool) -> list[str]:
    """Split a word into the inputs that it multiplies, or keep it whole if it is one name.

    `AB`, `abc` and `x1x2` are products, `carry` is a name, and `cin` may be either.
    """
    parts = re.findall(_LETTER, name)
    if len(parts) < 2 or "".join(parts) != name or name in known:
        return [name]
    if known:
        return parts if set(parts) <= set(known) else [name]
    if not textbook:
        return [name]
    if all(part[-1].isdigit() for part in parts):
        return parts
    distinct = len(set(parts)) == len(parts) and not name.istitle()
    belong = distinct and all(_belongs(part, letters) for part in parts)
    orderly = name.isupper() or (name.islower() and (len(parts) == 2 or parts == sorted(parts)))
    if belong and orderly:
        return parts
    if distinct and (orderly or (belong and len(parts) < 4)):
        raise _one_or_a_product(name, parts)
    return [name]


def _belongs(letter: str, letters: Counter[str]) -> bool:
    """Whether a letter looks like an input: another word has it, or an adjacent letter occurs."""
    neighbours = (chr(ord(letter[0]) + step) for step in (-1, 1))
    return letters[letter] > 1 or any(neighbour in letters for neighbour in neighbours)


def _refuse_likely_product(
    name: str, names: set[str], letters: Counter[str], has_and: bool
) -> None:
    """Refuse a name that is probably meant as a product of inputs.

    Outside textbook notation a word is a name, but `AB | CD` is hardly meant so.
    """
    parts = re.findall(_LETTER, name)
    if len(parts) < 2 or "".join(parts) != name:
        return
    in_order = parts == sorted(set(parts)) and all(_belongs(part, letters) for part in parts)
    if set(parts) <= names or (in_order and not has_and):
        raise _one_or_a_product(name, parts)


def _one_or_a_product(name: str, parts: list[str]) -> InputError:
    """The error for a word that may be one input or a product of several."""
    return InputError(
        f"{quoted(name)} may be one input or a product; write {quoted(' & '.join(parts))}, "
        "or name the inputs first, as in 'f(a, b, cin) = ...'"
    )


def _refuse_missing_operator(previous: Token | None, token: Token) -> None:
    """Refuse two words side by side, where one is probably a mistyped operator.

    `a b` is a product, but the middle word of `a orr b` or `p v q` is no third input.
    """
    if previous is None or not previous.type == token.type == "NAME":
        return
    for word in (token, previous):
        if word in ("v", "o") or not re.fullmatch(_LETTER, word):
            raise InputError(
                f"the expression has no operator between {quoted(previous)} and {quoted(token)}, "
                f"at character {(token.start_pos or 0) + 1}; use and, or, xor, nand, nor or ->"
            )
