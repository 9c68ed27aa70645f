"""The further questions for `solve`: each answer as JSON fields, and as its report section."""

from typing import Any

from separability.analysis.multiclass import multiclass
from separability.arithmetic.numbers import digits
from separability.certificates import as_json
from separability.locales import language
from separability.model.convention import DELTA_HANDOUT
from separability.model.neuron import Network, Neuron, Proof
from separability.model.points import Dataset
from separability.reports.document import Document
from separability.reports.questions import QUESTIONS
from separability.reports.report import Report
from separability.reports.sections.further import classes_section
from separability.reports.voice import Voice
from separability.solver.result import Result

_FIELDS = {
    "minimal-weights": ("neuron", "proved"),
    "max-margin": ("neuron", "margin", "support", "novikoff_bound", "proved"),
    "lowest-degree": ("degree", "polynomial", "proof", "proved"),
    "smallest-network": ("hidden_units", "network", "at_least", "proved"),
    "fewest-errors": ("rows", "neuron", "at_least", "proved"),
    "separation": ("kind", "rows", "columns"),
}
_SAY = Voice(language("en"), DELTA_HANDOUT)


def answer(name: str, result: Result, timeout: float | None) -> tuple[dict[str, Any] | None, str]:
    question = QUESTIONS[name]
    if question.needs_neuron and not result:
        return None, f"--{name} applies only to a separable problem."
    found = question.answer(result.problem, **({} if timeout is None else {"timeout": timeout}))
    fields = {key: _plain(getattr(found, key)) for key in _FIELDS[name]}
    return fields, str(
        Report(Document("", "en", list(question.section(_SAY, result.problem, found))))
    )


def classes(data: Dataset, timeout: float | None) -> tuple[list[dict[str, Any]], str]:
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
    return [*objects, argmax], str(
        Report(Document("", "en", list(classes_section(_SAY, data, found))))
    )


def _plain(value: Any) -> Any:
    if isinstance(value, Neuron | Proof):
        return {k: v for k, v in as_json("", value).items() if k not in ("name", "separable")}
    if isinstance(value, Network):
        return {"hidden": list(map(_plain, value.hidden)), "output": _plain(value.output)}
    if type(value) is int and abs(value) >= 2**53:
        return digits(value)
    if value == float("inf"):
        return None
    return value if value is None or isinstance(value, int | float | str | list) else str(value)
