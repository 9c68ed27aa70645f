"""The further questions for `solve`: each answer as JSON fields, and as its report section."""

from collections.abc import Iterable
from typing import Any

from separability.analysis.multiclass import multiclass
from separability.arithmetic.numbers import digits
from separability.certificates import as_json
from separability.model.neuron import Neuron
from separability.model.nonlinear.network import Network
from separability.model.problems.points import Dataset
from separability.model.proof import Proof
from separability.reports.document import Block, Document
from separability.reports.questions import QUESTIONS
from separability.reports.report import Report
from separability.reports.sections.overview import classes_section
from separability.reports.voice import Voice
from separability.solver.result import Result


def answer(
    say: Voice, name: str, result: Result, timeout: float | None
) -> tuple[dict[str, Any] | None, str]:
    """Answer one further question about a solved problem, as JSON fields and as text."""
    question = QUESTIONS[name]
    if question.needs_neuron and not result:
        return None, say.language("answer.needs_neuron", name=name)
    found = question.ask(result.problem, timeout)
    fields = {key: _json_value(getattr(found, key)) for key in question.fields}
    return fields, _as_text(say, question.section(say, result.problem, found))


def _as_text(say: Voice, blocks: Iterable[Block]) -> str:
    return str(Report(Document("", say.language.code, list(blocks))))


def classes(say: Voice, data: Dataset, timeout: float | None) -> tuple[list[dict[str, Any]], str]:
    """Answer `--multiclass`, for each pair of classes and for argmax, as JSON objects and text."""
    found = multiclass(data, timeout=timeout)
    objects = [
        as_json(f"{a} vs {b}", r.certificate) | {"question": "pair"}
        for (a, b), r in found.pairs.items()
    ]
    argmax: dict[str, Any] = {
        "name": "argmax",
        "question": "argmax",
        "separable": found.argmax.separable,
    }
    if scores := found.argmax.scores:
        argmax["scores"] = {
            c: {"weights": list(map(digits, w)), "bias": digits(b)} for c, (w, b) in scores.items()
        }
    else:
        duels = (found.argmax.multipliers or {}).items()
        argmax["multipliers"] = [{"row": r, "rival": c, "times": digits(t)} for (r, c), t in duels]
    return [*objects, argmax], _as_text(say, classes_section(say, data, found))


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
