"""Weka's ARFF, dense or sparse. The header declares each column's name and kind."""

import re
from dataclasses import dataclass, replace

from separability.readers.naming import unique_names
from separability.readers.reading import Format, Options, Reading
from separability.readers.source import Source
from separability.readers.tabular.delimited import read_table
from separability.readers.tabular.header import Layout
from separability.readers.tabular.records import as_text
from separability.support import limits
from separability.support.errors import InputError, quoted

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_TOKEN = re.compile(rf"{_QUOTED}|%.*|[{{}}]|[^\s,{{}}%]+")


@dataclass(frozen=True)
class _Attribute:
    """A column as the header declares it."""

    name: str
    values: list[str] | None  # of a nominal one

    @property
    def default(self) -> str:
        """The value that it has where a sparse row leaves it out."""
        return self.values[0] if self.values else "0"


def _recognises(source: Source) -> bool:
    first = next((line for line in source.head if not line.startswith("%")), "")
    return source.suffix == ".arff" or first.lower().startswith(("@relation", "@attribute"))


def _read(source: Source, options: Options) -> Reading:
    """Read the attributes and the data rows, and pass them on as a delimited table."""
    attributes: list[_Attribute] = []
    rows: list[list[str]] = []
    in_data = False
    for line, content in enumerate(lines := source.text.split("\n"), 1):
        tokens = [token for token in _TOKEN.findall(content) if not token.startswith("%")]
        rows.append(_row(tokens, attributes, line) if in_data and tokens else [])
        keyword = tokens[0].lower() if tokens and not in_data else ""
        if keyword == "@attribute":
            attributes.append(_attribute(tokens, line))
        elif keyword == "@data":
            in_data = True
            limits.check_cells(len(lines) - line, len(attributes))
    text, names = as_text(rows), unique_names([attribute.name for attribute in attributes])
    if (first := next(text.records(), None)) is None:
        raise InputError("it has no rows after a line '@data'")
    nominal = [name for name, attribute in zip(names, attributes, strict=True) if attribute.values]
    layout = Layout(names, first, len(names), nominal=tuple(nominal))
    return read_table("ARFF", text, layout, replace(options, decimal=".", match_case=True))


def _attribute(tokens: list[str], line: int) -> _Attribute:
    """Parse the tokens of an `@attribute` line."""
    if len(tokens) < 3 or tokens[2].lower() == "relational":
        raise InputError(f"line {line} should give a name, and then numeric or a list of values")
    values = [_unquoted(token) for token in tokens[3:] if token != "}"]
    return _Attribute(_unquoted(tokens[1]), values if tokens[2] == "{" else None)


def _row(tokens: list[str], attributes: list[_Attribute], line: int) -> list[str]:
    """The cells of a dense or sparse line, checked against the attributes. A bare `?` is empty."""
    if tokens[-3:-2] == ["{"] and len(tokens) > 3:  # a weight, which no verdict depends on
        tokens = tokens[:-3]
    cells = ["" if token == "?" else _unquoted(token) for token in tokens]
    if tokens[0] == "{":
        places, values = cells[1:-1:2], cells[2:-1:2]
        known = all(place.isdecimal() and int(place[:9]) < len(attributes) for place in places)
        if tokens[-1] != "}" or len(places) != len(values) or not known:
            raise InputError(f"line {line} should hold pairs such as {{0 2.5, 3 yes}}")
        given = dict(zip(map(int, places), values, strict=True))
        cells = [given.get(j, attribute.default) for j, attribute in enumerate(attributes)]
    if len(cells) != len(attributes):
        raise InputError(f"line {line} has {len(cells)} values for {len(attributes)} attributes")
    for cell, attribute in zip(cells, attributes, strict=True):
        if attribute.values and cell and cell not in attribute.values:
            raise InputError(
                f"line {line}: {quoted(cell)} is no declared value of {quoted(attribute.name)}"
            )
    return cells


def _unquoted(token: str) -> str:
    """A value without its quotes. Escaped white space stays escaped, so that it stays distinct."""
    if not re.fullmatch(_QUOTED, token):
        return token
    return re.sub(r"\\(.)", lambda m: m[0] if m[1] in "tnru\\" else m[1], token[1:-1])


FORMAT = Format(_recognises, _read)
