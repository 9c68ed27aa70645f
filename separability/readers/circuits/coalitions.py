"""A voting rule as its minimal winning coalitions, one on each line."""

import re

from separability.model.boolean.formula import Formula
from separability.readers.circuits.cubes import circuit_reading
from separability.readers.naming import fold
from separability.readers.reading import Format, Options, Reading, counted
from separability.readers.source import Source
from separability.readers.typed.voting import as_vote
from separability.support.errors import InputError, quoted

_HEADING = re.compile(
    r"((#\s*)?((minimal )?winning coalitions|coaliciones ganadoras( m\w+)?)|(minimal )?winning):?"
)
_MEMBERS = re.compile(r"(?:members|miembros)\s*:(.*)", re.IGNORECASE)
_IN_BRACES = re.compile(r"(\{[^{}:\"]*\}[,;\s]*)+(#.*)?")
_NO_NAME = re.compile(r"[{}:]|\b(losing|coalitions?|perdedoras|coaliciones)$|^losing$")


def _recognises(source: Source) -> bool:
    """Whether the file has a heading about winning coalitions, or lists only sets in braces."""
    lines = [line for line in source.head if not (line.startswith("#") or _MEMBERS.match(line))]
    in_braces = bool(lines) and all(map(_IN_BRACES.fullmatch, lines))
    return in_braces or any(_HEADING.fullmatch(fold(line)) for line in source.head[:3])


def _read(source: Source, options: Options) -> Reading:
    """Read the coalitions as one voting rule, which passes when all members of any one agree."""
    lines = {k: line.partition("#")[0].strip() for k, line in enumerate(source.text.split("\n"), 1)}
    lines = {k: text for k, text in lines.items() if text and not _HEADING.fullmatch(fold(text))}
    roll = next((k for k, line in lines.items() if _MEMBERS.match(line)), None)
    delimiter = "[,;\t]" if any(re.search("[,;\t]", line) for line in lines.values()) else " "
    declared = _names(lines.pop(roll).partition(":")[2], delimiter) if roll else []
    coalitions = [
        (k, _names(part, delimiter))
        for k, line in lines.items()
        for part in re.split(r"\}[,;\s]*\{", line)
    ]
    if not coalitions:
        raise InputError("it lists no coalition")
    members = _members(coalitions, declared)
    inputs = {name: Formula("input", place=j) for j, name in enumerate(members)}
    smallest_first = sorted((names for _, names in coalitions), key=len)
    cubes = (Formula.joined("and", map(inputs.__getitem__, names)) for names in smallest_first)
    rule = as_vote(tuple(inputs), Formula.joined("or", cubes), "")
    summary = f"{counted(len(coalitions), 'winning coalition')} of {counted(len(inputs), 'member')}"
    return circuit_reading({"rule": rule}, summary, options)


def _names(line: str, delimiter: str) -> list[str]:
    return [name.strip() for name in re.split(delimiter, line.strip("{},; ")) if name.strip()]


def _members(coalitions: list[tuple[int, list[str]]], declared: list[str]) -> list[str]:
    """All the members' names, in order. A repeated, undeclared or ambiguous name is refused."""
    members = {fold(name): name for name in declared}
    for line, names in coalitions:
        if len(set(names)) < len(names):
            raise InputError(f"line {line} names a member twice; list each member's name once")
        for name in names:
            if declared and fold(name) not in members:
                raise InputError(f"line {line}: {quoted(name)} is not among the members")
            if _NO_NAME.search(fold(name)):
                raise InputError(
                    f"line {line}: {quoted(name)} is no member's name; list only winning coalitions"
                )
            if members.setdefault(fold(name), name) != name:
                raise InputError(
                    f"line {line}: {quoted(name)} may be {quoted(members[fold(name)])} or another "
                    "member; spell it alike, or more differently"
                )
    for line, names in [] if declared else coalitions:
        if len(names) == 1 and _may_be_several(names[0]):
            raise InputError(
                f"line {line}: {quoted(names[0])} may be one member or several; put commas "
                "between members, or add a line 'Members: ...'"
            )
    return list(members.values())


def _may_be_several(name: str) -> bool:
    """Whether a name may be several members run together, as `A B`, `AB` and `12` may."""
    return len(name) > 1 and (" " in name or name.isdigit() or (name.isalpha() and name.isupper()))


FORMAT = Format(_recognises, _read)
