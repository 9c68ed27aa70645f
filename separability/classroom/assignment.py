"""The teacher's assignment, from a TOML file. docs/homework.md lists its keys."""

import tomllib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from separability.arithmetic.numbers import Number, exact, fraction_text, parse
from separability.classroom.kinds import KINDS
from separability.classroom.kinds.credit import Credit
from separability.classroom.kinds.exercise import Wishes
from separability.classroom.kinds.problems import MOST_INPUTS, posed
from separability.classroom.kinds.training_runs import MOST_DRAWN
from separability.learners.rules import neuron_rule
from separability.learners.setting_up import places, positive
from separability.model.convention import Convention
from separability.model.problems.problem import Problem
from separability.readers.given import LOOKS_LIKE_A_PATH, as_network, as_problem
from separability.readers.source import decode, read_bytes
from separability.support.errors import InputError, quoted

MOST_EXERCISES, MOST_VERSIONS = 30, 26
_TEXTS = ("title", "date", "instructions", "hand_in", "column")
_CONVENTION = ("tie", "form", "bipolar")


@dataclass(frozen=True)
class Assignment:
    """All that may change after the sheets are out. `points` and `texts` are by exercise."""

    points: tuple[Number, ...]
    texts: tuple[str, ...]
    title: str = ""
    date: str = ""
    instructions: str = ""
    hand_in: str = ""
    column: str = ""  # of the course's gradebook
    credit: Credit = field(default_factory=Credit)

    @classmethod
    def usual(cls, exercises: int) -> Assignment:
        return cls((1,) * exercises, ("",) * exercises)

    def to_json(self) -> dict[str, Any]:
        credit = {name: fraction_text(share) for name, share in asdict(self.credit).items()}
        return asdict(self) | {"points": list(map(fraction_text, self.points)), "credit": credit}

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Assignment:
        credit = Credit(
            **{name: Fraction(parse(share)) for name, share in fields["credit"].items()}
        )
        points, texts = tuple(map(parse, fields["points"])), tuple(map(str, fields["texts"]))
        return cls(points, texts, credit=credit, **{name: str(fields[name]) for name in _TEXTS})


@dataclass(frozen=True)
class Plan:
    assignment: Assignment
    wishes: list[Wishes]
    versions: int = 0


def read_plan(path: Path, usual: Plan, convention: Convention | None) -> Plan:
    """What the file leaves unsaid is as in the `usual` plan. A `convention` is the caller's own."""
    content = read_bytes(path)
    with _at(str(path)):
        try:
            top = tomllib.loads(decode(content))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise InputError(f"it is not TOML: {error}") from None
        _only(top, (*_TEXTS, *_CONVENTION, "versions", "credit", "exercise"))
        entries = top.get("exercise", [{"kind": each.kind} for each in usual.wishes])
        if not isinstance(entries, list) or not 0 < len(entries) <= MOST_EXERCISES:
            raise InputError(
                f"give 1 to {MOST_EXERCISES} exercises, each under a line [[exercise]]"
            )
        rules = [e["rule"] for e in entries if isinstance(e, dict) and "rule" in e]
        base = convention or neuron_rule([*rules, usual.wishes[0].rule][0]).convention
        default = replace(usual.wishes[0], convention=_convention(top, base))
        wishes, points, texts = [], [], []
        for number, entry in enumerate(entries, 1):
            with _at(f"exercise {number}"):
                wishes.append(_wishes(entry, default, path.parent))
                points.append(positive(entry.get("points", 1), "number of points"))
                texts.append(str(entry.get("text", "")))
        words = {name: str(top.get(name, "")).strip() for name in _TEXTS}
        assignment = Assignment(
            tuple(points), tuple(texts), credit=_credit(top.get("credit", {})), **words
        )
        return Plan(
            assignment,
            wishes,
            within(top.get("versions", usual.versions), "versions", 0, MOST_VERSIONS),
        )


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _only(table: Any, keys: Collection[str]) -> None:
    if not isinstance(table, dict):
        raise InputError(f"{quoted(table)} should be a table with keys among {', '.join(keys)}")
    if unknown := [key for key in table if key not in keys]:
        raise InputError(f"there is no key {quoted(unknown[0])} here; use {', '.join(keys)}")


def within(value: object, name: str, low: int, high: int) -> int:
    if value not in range(low, high + 1) or isinstance(value, bool):
        raise InputError(f"{name} is {quoted(value)}; give a whole number from {low} to {high}")
    return int(exact(value))


def _yes_or_no(table: dict[str, Any], key: str, usual: Any) -> Any:
    if not isinstance(table.get(key, True), bool):
        raise InputError(f"{key} is {quoted(table[key])}; write true or false, with no quotes")
    return table.get(key, usual)


def _convention(top: dict[str, Any], base: Convention) -> Convention:
    if (form := top.get("form", "bias" if base.bias else "threshold")) not in ("bias", "threshold"):
        raise InputError(f"form is {quoted(form)}; use 'threshold' or 'bias'")
    return Convention(
        top.get("tie", base.tie), form == "bias", _yes_or_no(top, "bipolar", base.bipolar)
    )


def _credit(table: Any) -> Credit:
    _only(table, asdict(Credit()))
    shares = {name: Fraction(exact(share)) for name, share in table.items()}
    if wrong := [name for name, share in shares.items() if not 0 <= share <= 1]:
        raise InputError(f"the credit for {wrong[0]} is a share, from 0 to 1")
    return Credit(**shares)


def _wishes(entry: Any, usual: Wishes, folder: Path) -> Wishes:
    if not isinstance(entry, dict) or "kind" not in entry:
        raise InputError(f"give its kind, one of {', '.join(KINDS)}")
    _only(entry, ("kind", "points", "text", *KINDS[entry["kind"]].takes))

    def text_or_file(key: str) -> Any:
        if not isinstance(text := entry[key], str):
            raise InputError(f"write the {key} in quotes")
        is_file = LOOKS_LIKE_A_PATH.fullmatch(text) and not set("=(") & set(text)
        return folder / text if is_file else text

    problem = posed(as_problem(text_or_file("problem"))) if "problem" in entry else None
    convention = usual.convention if problem is None else usual.convention.on(problem)
    inputs = within(entry.get("inputs", usual.inputs), "inputs", 2, MOST_INPUTS)
    neuron_rule(rule := entry.get("rule", usual.rule))
    if problem is not None and entry.keys() & {"inputs", "separable"}:
        raise InputError("inputs and separable are for a problem that is drawn; remove them")
    return Wishes(
        kind=entry["kind"],
        inputs=inputs if problem is None else problem.dimension,
        convention=convention,
        rule=rule,
        corrections=within(
            entry.get("corrections", usual.corrections), "corrections", 1, MOST_DRAWN
        ),
        problem=problem,
        separable=_yes_or_no(entry, "separable", None),
        network=as_network(text_or_file("network"), convention.tie) if "network" in entry else None,
        start=_start(entry["start"], problem, convention) if "start" in entry else None,
        rate=positive(entry["rate"], "rate") if "rate" in entry else None,
        order=_order(entry["order"], problem) if "order" in entry else None,
    )


def _start(given: Any, problem: Problem | None, convention: Convention) -> tuple[Number, ...]:
    if problem is None or not isinstance(given, list) or len(given) != problem.dimension + 1:
        raise InputError(
            "start needs a problem, and lists its weights and then its threshold or bias"
        )
    *weights, offset = map(exact, given)
    return (*weights, convention.offset(offset))


def _order(given: Any, problem: Problem | None) -> tuple[int, ...]:
    if problem is not None and isinstance(given, str):
        found = places(problem, "table" if given == "table" else given.replace(",", " ").split())
        if found is not None and sorted(found.tolist()) == list(range(len(problem))):
            return tuple(problem.rows[found].tolist())
    raise InputError(
        'order needs a problem, and is "table" or names each row once, as in "11 10 01 00"'
    )
