"""The further questions for `solve`: each answer as JSON fields, and as its report section."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from separability.analysis.multiclass import ClassVerdicts, Multiclass, multiclass
from separability.arithmetic.numbers import digits
from separability.certificates import as_json
from separability.model.comparison_multipliers import LazyComparisons
from separability.model.neuron import Neuron
from separability.model.nonlinear.network import Network
from separability.model.problems.points import Dataset
from separability.model.problems.problem import Problem
from separability.model.proof import Proof
from separability.readers.reading import Reading
from separability.reports.document import Block, Document
from separability.reports.questions import QUESTIONS, Question
from separability.reports.report import Report
from separability.reports.sections.overview import classes_section, partial_section
from separability.reports.voice import Voice
from separability.solver.result import Result
from separability.support.errors import InputError, Undecided

_MOST_SOLVED_FOR = 300  # multipliers; exact ones for more take minutes, and many megabytes


def answer(
    say: Voice, name: str, result: Result, timeout: float | None
) -> tuple[dict[str, Any] | None, str]:
    """Answer one further question about a solved problem, as JSON fields and as text."""
    question = QUESTIONS[name]
    if question.needs_neuron and not result:
        return None, say.language("answer.needs_neuron", name=name)
    return _presented(say, question, result.problem, question.ask(result.problem, timeout))


def regression(
    say: Voice, reading: Reading, rows: Problem, timeout: float | None
) -> tuple[dict[str, Any], str]:
    """Answer `--separation` for a file of counts or of several classes. `rows` names its rows."""
    question = QUESTIONS["separation"]
    found = question.ask(reading, timeout)
    fields, text = _presented(say, question, rows, found)
    return {"family": found._design.family, "separation": fields}, text


def _presented(
    say: Voice, question: Question, problem: Problem, found: Any
) -> tuple[dict[str, Any], str]:
    fields = {key: _json_field(found, key) for key in question.fields}
    return fields, _as_text(say, question.section(say, problem, found))


def _as_text(say: Voice, blocks: Iterable[Block]) -> str:
    return str(Report(Document("", say.language.code, list(blocks))))


def classes(say: Voice, data: Dataset, timeout: float | None, in_json: bool) -> Iterator[str]:
    """Answer `--multiclass`, for each pair of classes and for argmax, as JSON lines or as text.

    If time runs out, what was found comes first, and then `Undecided` is raised.
    """
    found: Multiclass | ClassVerdicts
    late: list[Undecided] = []
    try:
        found = multiclass(data, timeout=timeout)
    except Undecided as error:
        found = error.partial or ClassVerdicts()
        late.append(Undecided(str(error.__cause__ or error)))  # without the advice on `partial`
    if in_json:
        yield from map(json.dumps, _class_objects(found, late))
    elif isinstance(found, Multiclass):
        yield "\n" + _as_text(say, classes_section(say, data, found))
    else:
        yield "\n" + _as_text(say, partial_section(say, data, found))
    if late:
        raise late[0]


def _class_objects(
    found: Multiclass | ClassVerdicts, late: list[Undecided]
) -> Iterator[dict[str, Any]]:
    """The JSON objects of the verdicts. Multipliers that run out of time are noted in `late`."""

    def in_time(evidence: Callable[..., dict[str, Any]], *arguments: Any) -> dict[str, Any]:
        try:
            return evidence(*arguments)
        except Undecided as error:
            late.append(Undecided(f"a proof's multipliers are {error}"))
            return {}

    for (a, b), result in found.pairs.items():
        verdict = {"name": (name := f"{a} vs {b}"), "separable": result.separable}
        yield verdict | in_time(as_json, name, result.certificate) | {"question": "pair"}
    argmax = {"name": "argmax", "question": "argmax"}
    if isinstance(found, Multiclass):
        yield argmax | {"separable": found.argmax.separable} | in_time(_argmax_evidence, found)
    else:
        yield argmax | {"separable": None, "error": str(late[0])}


def _argmax_evidence(found: Multiclass) -> dict[str, Any]:
    """The scores or the multipliers, or only the fixed ones if the others are out of reach."""
    if scores := found.argmax.scores:
        return {
            "scores": {
                c: {"weights": list(map(digits, w)), "bias": digits(b)}
                for c, (w, b) in scores.items()
            }
        }
    times = found.argmax.multipliers or {}
    # A pair's multipliers have been worked out already, for that pair's own object.
    if isinstance(times, LazyComparisons) and all(found.pairs.values()):
        fixed = times.fixed
        if fixed.count(0) > _MOST_SOLVED_FOR:
            return {
                "comparisons": [
                    {"row": r, "rival": c, "fixed": digits(t) if t else None}
                    for (r, c), t in zip(times, fixed, strict=True)
                ]
            }
    return {
        "multipliers": [{"row": r, "rival": c, "times": digits(t)} for (r, c), t in times.items()]
    }


def _json_field(found: Any, key: str) -> Any:
    """One attribute for JSON, or None where it is past a limit that the answer itself is not."""
    try:
        return _json_value(getattr(found, key))
    except InputError:
        return None


def _json_value(value: Any) -> Any:
    """Convert a value for JSON. Fractions and integers too large for a float become strings."""
    if isinstance(value, Neuron | Proof):
        return {k: v for k, v in as_json("", value).items() if k not in ("name", "separable")}
    if isinstance(value, Network):
        return {"hidden": list(map(_json_value, value.hidden)), "output": _json_value(value.output)}
    if isinstance(value, list | tuple):
        return list(map(_json_value, value))
    if isinstance(value, dict):
        return {str(key): _json_value(each) for key, each in value.items()}
    if type(value) is int and abs(value) >= 2**53:
        return digits(value)
    if value == float("inf"):
        return None
    return value if value is None or isinstance(value, int | float | str) else str(value)
