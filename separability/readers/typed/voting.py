"""Voting rules: in `[quota; votes, ...]` a coalition wins when its votes reach the quota."""

import re
from fractions import Fraction

from separability.arithmetic.numbers import Number, over_common_denominator, parse_typed, show
from separability.model.boolean.formula import TRUE, Formula
from separability.model.names import input_names, numbered
from separability.model.problems.symbolic import LISTED, Symbolic
from separability.model.problems.table import TruthTable, VotingTable
from separability.support import limits
from separability.support.errors import InputError, listed, quoted
lazy from separability.model.boolean.expression import evaluated, parsed

_BODY = re.compile(r"\[([^;:\[\]]*)[;:]([^\[\]]*)\]")
_IN_BRACES = re.compile(r"(?<!\w)\{(\s*[\d.,/%]+\s*[;:][^{}]*)\}")  # as some textbooks write it
_MEMBER = re.compile(
    r"""(?: (?P<name> [^\W\d][^:=]*? (?=\s*[:=])      # Region 1: 4
                    | [^\W\d](?:(?!\s[-+.\d])[^:=])*? ) # West Germany 4, with no number in the name
            \s*[:=\s]\s* )?
        (?P<votes> [^\s*×]+ )  (?: [*×] (?P<count> [0-9]{1,6}) )?""",
    re.VERBOSE,
)
_STAND_IN = "_body"  # for a bracket, while the rest is read as an expression

type Members = list[tuple[str | None, Number]]


def voting_rule(text: str) -> TruthTable | Symbolic | None:
    """Parse a weighted voting body, or several joined in an expression; or return None.

    A bare name in the expression is one member's vote.
    """
    text = _IN_BRACES.sub(r"[\1]", text)
    if not (bodies := _BODY.findall(text)):
        return None

    try:
        votes = [_members(members.strip()) for _, members in bodies]
        quotas = [_quota(quota, each) for (quota, _), each in zip(bodies, votes, strict=True)]
    except InputError as error:
        raise InputError(f"in the voting body, {error}; write it like [3; 2, 1, 1]") from None
    stand_ins = [f"{_STAND_IN}{k}_" for k in range(len(bodies))]
    waiting = iter(stand_ins)
    if re.search(r"\]\s*\[", text):
        raise InputError("join the voting bodies with 'and' or 'or'")
    tree, words = parsed(_BODY.sub(lambda _: f" {next(waiting)} ", text), tuple(stand_ins))
    bare = sorted(words - set(stand_ins), key=text.index)
    names = _names(votes, bare)
    places = {name: place for place, name in enumerate(names)}
    leaves = {name: Formula("input", place=places[name]) for name in bare}
    for stand_in, members, quota in zip(stand_ins, votes, quotas, strict=True):
        *weights, needed, _ = over_common_denominator([*(w for _, w in members), quota])
        seats = [k if name is None else places[name] for k, (name, _) in enumerate(members)]
        leaves[stand_in] = Formula.vote(dict(zip(seats, weights, strict=True)), needed)
    return as_vote(names, evaluated(tree, leaves, TRUE), " ".join(text.split()))


def as_vote(members: tuple[str, ...], winning: Formula, name: str) -> TruthTable | Symbolic:
    """The voting rule with this winning condition: a table, or a formula if members are many."""
    rule = Symbolic(members, winning, name=name, kind="vote")
    if len(members) > LISTED:
        return rule
    return VotingTable.of(len(members), rule.table.on, inputs=members, name=name)


def _names(votes: list[Members], bare: list[str]) -> tuple[str, ...]:
    """The names of all members, of the bodies and then the `bare` ones.

    A body without names lists everyone, in the same order.
    """
    named = [[name for name, _ in members if name is not None] for members in votes]
    for names, members in zip(named, votes, strict=True):
        if 0 < len(names) < len(members):
            raise InputError("in a voting body, name every member or none")
        input_names(names, len(names))
    seated = tuple(dict.fromkeys(name for names in named for name in names))
    sizes = {len(members) for names, members in zip(named, votes, strict=True) if not names}
    if sizes and len(sizes | ({len(seated)} if seated else set())) > 1:
        raise InputError(
            "bodies without names are about the same members, and these differ in size; "
            "name the members, as in [218; H: 1*435] and [51; S: 1*100]"
        )
    seated = seated or numbered(max(sizes, default=0))
    everyone, folded = tuple(dict.fromkeys([*seated, *bare])), dict[str, str]()
    if alike := [name for name in everyone if folded.setdefault(name.casefold(), name) != name]:
        raise InputError(
            f"{listed(alike)} differs from a member's name only in case; spell it alike"
        )
    if series := [name for name in bare if name not in seated and f"{name}1" in seated]:
        raise InputError(f"{listed(series)} may be a whole series of members; name one of them")
    return everyone


def _quota(text: str, members: Members) -> Number:
    """Parse a quota, given as a number of votes or as a percentage of all of them."""
    text, votes = text.strip(), [w for _, w in members]
    if text.endswith("%"):
        return Fraction(parse_typed(text[:-1]), 100) * sum(votes)
    quota = _number(text)
    if 0 < quota < 1 <= min(filter(None, votes), default=0):
        raise InputError(
            f"{quoted(text)} may be a share or votes; write {show(100 * quota)}%, or 1"
        )
    return quota


def _number(text: str) -> Number:
    """Parse a number, refusing one such as `1,500`, whose comma is ambiguous."""
    if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", text):
        raise InputError(
            f"the comma in {quoted(text)} may mark thousands or decimals; "
            f"write {text.replace(',', '')} or {text.replace(',', '.')}"
        )
    return parse_typed(text)


def _members(text: str) -> Members:
    """Parse a body's members into their names, if any, and their votes.

    `7*5` is five members with 7 votes each, and `P: 7*5` names them P1 to P5.
    """
    members: Members = []
    for cell in _cells(text):
        if not (match := _MEMBER.fullmatch(cell)):
            raise InputError(
                f"{quoted(cell)} is not one member's votes; put commas between members"
            )
        name, votes, count = match["name"], _number(match["votes"]), int(match["count"] or 1)
        limits.check_width(len(members) + count)
        is_series = name and match["count"]
        members += [(f"{name}{k + 1}" if is_series else name, votes) for k in range(count)]
    return members


def _cells(text: str) -> list[str]:
    """Split a body's list into one piece for each member or series of members.

    Between semicolons a comma is a decimal one. Between spaces it may be either.
    """
    text = re.sub(r"\s*([*×])\s*", r"\1", text)
    if ";" not in text and re.search(r"\s", text) and (doubtful := re.search(r"\d+,\d+", text)):
        raise InputError(
            f"{quoted(doubtful[0])} may be one number or two; write "
            f"{quoted(doubtful[0].replace(',', '.'))} or {quoted(doubtful[0].replace(',', ', '))}"
        )
    parts = [part.strip() for part in text.split(";" if ";" in text else ",")]
    return [cell for part in parts for cell in ([part] if part[:1].isalpha() else part.split())]
