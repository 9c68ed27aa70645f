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
from separability.classroom.kinds.exercise import ExerciseSpec
from separability.classroom.kinds.problems import MOST_INPUTS, as_exercise_problem
from separability.classroom.kinds.training_runs import MOST_CORRECTIONS
from separability.learners.rules import neuron_rule
from separability.learners.setting_up import places, positive
from separability.model.convention import Convention
from separability.model.problems.problem import Problem
from separability.readers.given import LOOKS_LIKE_A_PATH, as_network, as_problem
from separability.readers.source import decode, read_bytes
from separability.support.errors import InputError, quoted

MOST_EXERCISES = 30
MOST_VERSIONS = 26  # one for each letter
_TEXTS = ("title", "date", "instructions", "hand_in", "column")
_CONVENTION = ("tie", "form", "bipolar")


@dataclass(frozen=True)
class Assignment:
    """The wording, points and partial credit: all that may change after the sheets are out.

    `points` and `texts` have an entry for each exercise.
    """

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
        """Return the default assignment, in which each exercise is worth one point."""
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
    """All that the teacher asks for: the assignment, its exercises and any exam versions."""

    assignment: Assignment
    specs: list[ExerciseSpec]
    versions: int = 0


def read_plan(path: Path, usual: Plan, convention: Convention | None) -> Plan:
    """Read and validate an assignment's TOML file.

    What the file leaves unsaid is as in the `usual` plan. A `convention` is the caller's own.
    """
    content = read_bytes(path)
    with _errors_at(str(path)):
        try:
            top = tomllib.loads(decode(content))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise InputError(f"it is not TOML: {error}") from None
        _check_keys(top, (*_TEXTS, *_CONVENTION, "versions", "credit", "exercise"))
        entries = top.get("exercise", [{"kind": each.kind} for each in usual.specs])
        if not isinstance(entries, list) or not 0 < len(entries) <= MOST_EXERCISES:
            raise InputError(
                f"give 1 to {MOST_EXERCISES} exercises, each under a line [[exercise]]"
            )
        rules = [e["rule"] for e in entries if isinstance(e, dict) and "rule" in e]
        base = convention or neuron_rule([*rules, usual.specs[0].rule][0]).convention
        default = replace(usual.specs[0], convention=_convention(top, base))
        specs, points, texts = [], [], []
        for number, entry in enumerate(entries, 1):
            with _errors_at(f"exercise {number}"):
                specs.append(_read_spec(entry, default, path.parent))
                points.append(positive(entry.get("points", 1), "number of points"))
                texts.append(str(entry.get("text", "")))
        words = {name: str(top.get(name, "")).strip() for name in _TEXTS}
        assignment = Assignment(
            tuple(points), tuple(texts), credit=_credit(top.get("credit", {})), **words
        )
        return Plan(
            assignment,
            specs,
            integer_within(top.get("versions", usual.versions), "versions", 0, MOST_VERSIONS),
        )


@contextmanager
def _errors_at(place: str) -> Iterator[None]:
    """Prefix `place` to the message of any `InputError` that is raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _check_keys(table: Any, keys: Collection[str]) -> None:
    """Raise `InputError` unless this is a TOML table with no other keys than these."""
    if not isinstance(table, dict):
        raise InputError(f"{quoted(table)} should be a table with keys among {', '.join(keys)}")
    if unknown := [key for key in table if key not in keys]:
        raise InputError(f"there is no key {quoted(unknown[0])} here; use {', '.join(keys)}")


def integer_within(value: object, name: str, low: int, high: int) -> int:
    """Return a setting as an integer from `low` to `high`, or raise `InputError`."""
    if value not in range(low, high + 1) or isinstance(value, bool):
        raise InputError(f"{name} is {quoted(value)}; give a whole number from {low} to {high}")
    return int(exact(value))


def _boolean(table: dict[str, Any], key: str, usual: Any) -> Any:
    """Return a Boolean setting, or `usual` if the table does not have it."""
    if not isinstance(table.get(key, True), bool):
        raise InputError(f"{key} is {quoted(table[key])}; write true or false, with no quotes")
    return table.get(key, usual)


def _convention(top: dict[str, Any], base: Convention) -> Convention:
    """Return the `base` convention, changed by the file's keys tie, form and bipolar."""
    if (form := top.get("form", "bias" if base.bias else "threshold")) not in ("bias", "threshold"):
        raise InputError(f"form is {quoted(form)}; use 'threshold' or 'bias'")
    return Convention(
        top.get("tie", base.tie), form == "bias", _boolean(top, "bipolar", base.bipolar)
    )


def _credit(table: Any) -> Credit:
    """Read the [credit] table, whose values are shares from 0 to 1."""
    _check_keys(table, asdict(Credit()))
    shares = {name: Fraction(exact(share)) for name, share in table.items()}
    if wrong := [name for name, share in shares.items() if not 0 <= share <= 1]:
        raise InputError(f"the credit for {wrong[0]} is a share, from 0 to 1")
    return Credit(**shares)


def _read_spec(entry: Any, usual: ExerciseSpec, folder: Path) -> ExerciseSpec:
    """Read one [[exercise]] table, with defaults from `usual` and files relative to `folder`."""
    if not isinstance(entry, dict) or "kind" not in entry:
        raise InputError(f"give its kind, one of {', '.join(KINDS)}")
    _check_keys(entry, ("kind", "points", "text", *KINDS[entry["kind"]].assignment_keys))

    def text_or_file(key: str) -> Any:
        if not isinstance(text := entry[key], str):
            raise InputError(f"write the {key} in quotes")
        is_file = LOOKS_LIKE_A_PATH.fullmatch(text) and not set("=(") & set(text)
        return folder / text if is_file else text

    problem = (
        as_exercise_problem(as_problem(text_or_file("problem"))) if "problem" in entry else None
    )
    convention = usual.convention if problem is None else usual.convention.on(problem)
    inputs = integer_within(entry.get("inputs", usual.inputs), "inputs", 2, MOST_INPUTS)
    neuron_rule(rule := entry.get("rule", usual.rule))
    if problem is not None and entry.keys() & {"inputs", "separable"}:
        raise InputError("inputs and separable are for a problem that is drawn; remove them")
    return ExerciseSpec(
        kind=entry["kind"],
        inputs=inputs if problem is None else problem.dimension,
        convention=convention,
        rule=rule,
        corrections=integer_within(
            entry.get("corrections", usual.corrections), "corrections", 1, MOST_CORRECTIONS
        ),
        problem=problem,
        separable=_boolean(entry, "separable", None),
        network=as_network(text_or_file("network"), convention.tie) if "network" in entry else None,
        start=_start(entry["start"], problem, convention) if "start" in entry else None,
        rate=positive(entry["rate"], "rate") if "rate" in entry else None,
        order=_order(entry["order"], problem) if "order" in entry else None,
    )


def _start(given: Any, problem: Problem | None, convention: Convention) -> tuple[Number, ...]:
    """Read the starting values of a training run, as the weights and then the threshold."""
    if problem is None or not isinstance(given, list) or len(given) != problem.dimension + 1:
        raise InputError(
            "start needs a problem, and lists its weights and then its threshold or bias"
        )
    *weights, offset = map(exact, given)
    return (*weights, convention.offset(offset))


def _order(given: Any, problem: Problem | None) -> tuple[int, ...]:
    """Read the order in which a training run presents the rows."""
    if problem is not None and isinstance(given, str):
        found = places(problem, "table" if given == "table" else given.replace(",", " ").split())
        if found is not None and sorted(found.tolist()) == list(range(len(problem))):
            return tuple(problem.rows[found].tolist())
    raise InputError(
        'order needs a problem, and is "table" or names each row once, as in "11 10 01 00"'
    )
