"""A voting rule as its minimal winning coalitions, one on each line."""

import re

from separability.model.logic import Formula
from separability.readers.circuits.cubes import circuit
from separability.readers.naming import fold
from separability.readers.options import Options
from separability.readers.reading import Format, Reading, counted
from separability.readers.source import Source
from separability.readers.typed.voting import as_vote
from separability.support.errors import InputError, quoted

_HEADING = re.compile(r"#?\s*((minimal )?winning( coalitions)?|coaliciones ganadoras( m\w+)?):?")
_MEMBERS = re.compile(r"(?:members|miembros)\s*:(.*)", re.IGNORECASE)
_IN_BRACES = re.compile(r"\{[^{}:\"]*\},?")


def _recognises(source: Source) -> bool:
    lines = [line for line in source.head if not (line.startswith("#") or _MEMBERS.match(line))]
    in_braces = bool(lines) and all(map(_IN_BRACES.fullmatch, lines))
    return in_braces or any(_HEADING.fullmatch(fold(line)) for line in source.head[:3])


def _read(source: Source, options: Options) -> Reading:
    lines = {k: line.strip() for k, line in enumerate(source.text.split("\n"), 1)}
    lines = {
        k: t for k, t in lines.items() if t and t[0] != "#" and not _HEADING.fullmatch(fold(t))
    }
    roll = next((k for k, line in lines.items() if _MEMBERS.match(line)), None)
    separator = "[,;\t]" if any(re.search("[,;\t]", line) for line in lines.values()) else " "
    declared = _names(lines.pop(roll).partition(":")[2], separator) if roll else []
    coalitions = {k: _names(line, separator) for k, line in lines.items()}
    if not coalitions:
        raise InputError("it lists no coalition")
    members = {fold(name): name for name in declared}
    for line, names in coalitions.items():
        for name in names:
            if declared and fold(name) not in members:
                raise InputError(f"line {line}: {quoted(name)} is not among the members")
            if members.setdefault(fold(name), name) != name:
                raise InputError(
                    f"line {line}: {quoted(name)} may be {quoted(members[fold(name)])} or another "
                    "member; spell it alike, or more differently"
                )
    inputs = {name: Formula("input", place=j) for j, name in enumerate(members.values())}
    smallest_first = sorted(coalitions.values(), key=len)
    cubes = (Formula.joined("and", map(inputs.__getitem__, names)) for names in smallest_first)
    rule = as_vote(tuple(inputs), Formula.joined("or", cubes), "")
    summary = f"{counted(len(coalitions), 'winning coalition')} of {counted(len(inputs), 'member')}"
    return circuit({"rule": rule}, summary, options)


def _names(line: str, separator: str) -> list[str]:
    return [name.strip() for name in re.split(separator, line.strip("{}, ")) if name.strip()]


FORMAT = Format(_recognises, _read)
