"""Numbers, sums and inequalities as `Math`."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction

from separability.arithmetic.numbers import Number, absolute, brief, exact, rounded
from separability.reports.document import Math, Token

_TOKEN = re.compile(r"([A-Za-z])([0-9]*|_[a-z])(?:\^(\w))?(?![0-9_])|([0-9.]*[0-9])| (\S) |(\S)")
_POWER = r"[A-Za-z][0-9]*(\^[0-9]+)?"
WHOLE = 40  # a width for a polynomial's coefficients, whose terms may nearly cancel
_MOST_TERMS = 8  # a longer sum shows only its first terms and its last
_LEADING_TERMS = 3


def math(source: str) -> Math:
    """Parse the library's own shorthand, such as `w1 x1 > t`. Never give it a user's text."""
    tokens = []
    for letter, below, above, numeral, operator, mark in _TOKEN.findall(source):
        if letter and operator == "":
            tokens.append(Token("symbol", letter, below.lstrip("_"), above))
        elif numeral:
            tokens.append(Token("number", numeral))
        else:
            tokens.append(Token("operator" if operator else "mark", operator or mark))
    return Math(tuple(tokens))


def operator(sign: str) -> Math:
    """Return a sign that has space around it, such as + or >."""
    return Math((Token("operator", sign),))


def mark(sign: str) -> Math:
    """Return a sign that has no space around it, such as a bracket."""
    return Math((Token("mark", sign),))


def number(value: Number, width: int = 12) -> Math:
    """Format an exact number in about `width` characters, with a power of ten if need be."""
    digits, _, exponent = brief(absolute(value), width).partition("e")
    tokens = [Token("mark", "−")] * (value < 0) + [Token("number", digits)]
    if exponent:
        tokens += [Token("mark", "×"), Token("number", "10", above=exponent.replace("-", "−"))]
    return Math(tuple(tokens))


def name(text: str, power: int = 1) -> Math:
    """Format a user's name for an input. One letter, with or without digits, is set as a symbol."""
    above = str(power) if power > 1 else ""
    if re.fullmatch("[A-Za-z][0-9]*", text):
        return Math((Token("symbol", text[0], text[1:], above),))
    if power == 1 and re.fullmatch(rf"{_POWER}(\*{_POWER})*", text):  # a monomial, as x1^2*x2
        factors = (factor.partition("^") for factor in text.split("*"))
        return Math(tuple(Token("symbol", base[0], base[1:], up) for base, _, up in factors))
    return Math((Token("name", text, above=above),))


def weights(count: int, letter: str = "w") -> list[Math]:
    """Return the symbols w1, w2, ..., or the same with another letter."""
    return [name(f"{letter}{j + 1}") for j in range(count)]


def joined(parts: Iterable[Math], between: Math) -> Math:
    """Concatenate formulas, with `between` as the separator."""
    return Math(
        tuple(token for part in parts for token in (between + part).tokens)[len(between.tokens) :]
    )


def vector(values: Sequence[Math], cut: bool = False) -> Math:
    """Format `(a, b, c)`, ending in an ellipsis if the vector was `cut` short."""
    return mark("(") + joined([*values, *[mark("…")] * cut], mark(",")) + mark(")")


def linear(
    coefficients: Sequence[Number],
    symbols: Sequence[Math],
    most: int = _MOST_TERMS,
    width: int = 12,
) -> Math:
    """Format a linear combination such as `2w1 − w3`, without the terms that are 0.

    An empty symbol makes a constant term. Past `most` terms, the middle ones are elided.
    """
    terms = [(c, symbol) for c, symbol in zip(coefficients, symbols, strict=True) if c]
    parts: list[Math] = []
    for coefficient, symbol in terms if len(terms) <= most else terms[:_LEADING_TERMS] + terms[-1:]:
        size = number(absolute(coefficient), width)
        if symbol.tokens and "/" in size.tokens[0].text:
            size = mark("(") + size + mark(")")
        elif symbol.tokens and (len(size.tokens) > 1 or symbol.tokens[0].kind == "name"):
            size += mark("·")
        term = symbol if absolute(coefficient) == 1 and symbol.tokens else size + symbol
        if parts:
            parts.append(operator("−" if coefficient < 0 else "+") + term)
        else:
            parts.append(mark("−") + term if coefficient < 0 else term)
    if len(terms) > most:
        parts.insert(_LEADING_TERMS, operator("+") + mark("⋯"))
    return joined(parts, Math()) if parts else number(0)


def expanded(values: Sequence[Number], symbols: Sequence[Math]) -> Math:
    """Format a linear combination with every term written out, as in `0(w1) + 1(w2)`."""
    total = Math()
    for value, symbol in zip(values, symbols, strict=True):
        sign = (
            operator("−" if value < 0 else "+")
            if total.tokens
            else mark("−")
            if value < 0
            else Math()
        )
        total += sign + number(absolute(value)) + mark("(") + symbol + mark(")")
    return total if total.tokens else number(0)


def applied(function: str, argument: Math) -> Math:
    """Format `function(argument)`."""
    return Math((Token("name", function),)) + mark("(") + argument + mark(")")


def value(amount: Number | float, figures: int = 6) -> Math:
    """Format an exact number as it is, or a float to so many significant `figures`."""
    if isinstance(amount, float):
        return number(Fraction(rounded(exact(amount), figures)), figures + 8)
    return number(amount)


def symbol(letter: str) -> Math:
    return Math((Token("symbol", letter),))


def monomial(inputs: Sequence[str], places: tuple[int, ...]) -> Math:
    """Format the product of the inputs at these places, with powers for repeats."""
    factors = [name(inputs[j], power) for j, power in Counter(places).items()]
    symbols = all(factor.tokens[0].kind == "symbol" for factor in factors)
    return joined(factors, Math() if symbols else mark("·"))
