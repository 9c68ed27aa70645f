"""A voting rule as its minimal winning coalitions, one on each line."""

import re

from separability.model.boolean.formula import Formula
from separability.model.problems.symbolic import Symbolic
from separability.model.problems.table import TruthTable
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
    rule, count = _rule(source.text)
    summary = f"{counted(count, 'winning coalition')} of {counted(rule.dimension, 'member')}"
    return circuit_reading({"rule": rule}, summary, options)


def typed_coalitions(text: str) -> TruthTable | Symbolic | None:
    """The voting rule of a text such as `{P, Q}, {R, S}`, or None for any other text."""
    return _rule(text, " ".join(text.split()))[0] if _IN_BRACES.fullmatch(text) else None


def _rule(text: str, name: str = "") -> tuple[TruthTable | Symbolic, int]:
    """The rule that passes when all members of any one coalition agree, and how many there are."""
    lines = {k: line.partition("#")[0].strip() for k, line in enumerate(text.split("\n"), 1)}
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
    return as_vote(tuple(inputs), Formula.joined("or", cubes), name), len(coalitions)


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
    # Members of a real rule recur. If none does, `PQ, RS` may be a list of coalitions.
    recurs = sum(len(names) for _, names in coalitions) > len(members)
    initials = [name for name in members.values() if _may_be_several(name.replace(" ", ""))]
    if initials and not recurs and not declared:
        raise InputError(
            f"{quoted(initials[0])} may be one member or a coalition; put each coalition in "
            "braces, as in {P, Q}, {R, S}, or add a line 'Members: ...'"
        )
    return list(members.values())


def _may_be_several(name: str) -> bool:
    """Whether a name may be several members run together, as `A B`, `AB` and `12` may."""
    return len(name) > 1 and (" " in name or name.isdigit() or (name.isalpha() and name.isupper()))


FORMAT = Format(_recognises, _read)
