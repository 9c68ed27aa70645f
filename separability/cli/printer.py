"""What `solve` prints, as short text or as JSON."""

import json
import textwrap
from dataclasses import dataclass, field
from typing import Any

from separability.arithmetic.numbers import brief, fraction_text
from separability.certificates import as_json
from separability.cli.shell import complain, note, out
from separability.model.caveats import Caveats
from separability.model.names import numbered
from separability.model.neuron import Certificate, Neuron
from separability.model.points import Dataset, Points
from separability.model.table import Problem
from separability.readers.reading import Reading
from separability.solver.result import Result
from separability.support.budget import Budget
from separability.support.errors import InputError, SeparabilityError, Undecided, listed
from separability.support.printing import printable

_NAMES = 12


@dataclass
class Printer:
    """Also gathers the certificates, and the exit status."""

    as_json: bool
    questions: list[str]
    multiclass: bool
    timeout: float | None
    status: int = 0
    certificates: dict[str, Certificate] = field(default_factory=dict)

    def failure(self, name: str, error: SeparabilityError) -> None:
        if self.as_json:
            out(json.dumps({"name": name, "separable": None, "error": str(error)}))
        self._complain(error, "" if name in str(error) or len(name) > 70 else f"{name}: ")

    def reading(
        self, source: str, found: Reading, answers: dict[str, Result | SeparabilityError]
    ) -> None:
        """Of two classes only one was solved: the other's answer is its mirror image."""
        prefix = f"{source}: " * bool(source)
        for name, problem in found.problems.items():
            result, shown = (
                answers.get(name, next(iter(answers.values()))),
                self.as_json or name in answers,
            )
            if isinstance(result, Result):
                result = result if name in answers else result.mirrored(problem)
                self.certificates[prefix + name] = result.certificate
                if shown:
                    self._result(source, name, result, found)
            elif shown:
                self.failure(prefix + name, result)
        if self.multiclass:
            self._classes(found.dataset)
        elif found.dataset and len(found.problems) > 2 and not self.as_json:
            note("Each class is set against the rest; --multiclass asks the other two questions.")

    def _complain(self, error: SeparabilityError, about: str) -> None:
        status = complain(error, about)
        self.status = min(self.status or status, status)  # bad input outranks undecided

    def _result(self, source: str, name: str, result: Result, found: Reading) -> None:
        problem = result.problem
        fields = as_json(name, result.certificate) | {"inputs": problem.inputs}
        fields |= {"file": source} if source else {}
        fields |= _caveats(problem.caveats)
        subject = f"{source}: " * bool(source) + _subject(name, found)
        lines = [printable(f"{subject}: {'' if result else 'not '}separable{problem.caveats}")]
        lines += _indented([f"inputs: {_few(problem.inputs)}"] * bool(found.summary))
        lines += _indented(_evidence(problem, result.certificate))
        sample = found.dataset and (isinstance(problem, Points) or not problem.is_full)
        if sample and result.proof and "separation" not in self.questions:
            lines += _indented([self._quasi(result, fields)])
        for question in self.questions:
            from separability.cli.further import answer

            try:
                fields[question.replace("-", "_")], text = answer(question, result, self.timeout)
                lines += ["", textwrap.indent(text.rstrip(), "  ")]
            except SeparabilityError as error:
                self._complain(error, f"{name}, {question}: ")
        out(json.dumps(fields) if self.as_json else "\n".join(lines))

    def _quasi(self, result: Result, fields: dict[str, Any]) -> str:
        """Statisticians who see "not separable" would take a finite estimate for granted."""
        from separability.analysis.separation import separation_after

        try:
            found = separation_after(result, Budget.unasked(self.timeout))
            fields["separation"] = {
                "kind": found.kind,
                "rows": found.rows,
                "columns": found.columns,
            }
        except Undecided:
            return "whether there is quasi-complete separation is undecided; ask with --separation"
        if found.kind == "overlap":
            return "overlap: a logistic regression has a finite estimate"
        return (
            f"quasi-complete separation: {len(found.rows):,} of {len(result.problem):,} rows are "
            f"perfectly predicted by {listed(found.columns)}, so a logistic regression has no "
            "finite estimate"
        )

    def _classes(self, data: Dataset | None) -> None:
        from separability.cli.further import classes

        if data is None:
            raise InputError("--multiclass needs a data file with a column of classes")
        objects, text = classes(data, self.timeout)
        out("\n".join(map(json.dumps, objects)) if self.as_json else "\n" + text)


def heading(name: str, found: Reading) -> str:
    """A file's numbered output is never shown as a bare number."""
    numbered_output = found.summary and not found.by_class and name.isdigit()
    return f"output {name}" if numbered_output else name if len(name) <= 70 else f"{name[:67]}..."


def _subject(name: str, found: Reading) -> str:
    if not (found.by_class and found.dataset):
        return heading(name, found)
    others = [other for other in found.dataset.classes if other != name]
    return f"{name} against {others[0] if len(others) == 1 else 'the rest'}"


def _few(names: tuple[str, ...]) -> str:
    if len(names) <= _NAMES:
        return ", ".join(names)
    return f"{', '.join(names[: _NAMES - 2])}, ..., {names[-1]} ({len(names):,} in all)"


def _caveats(caveats: Caveats) -> dict[str, Any]:
    loss = {"rows": caveats.left_out, "of": caveats.rows, "columns": caveats.columns}
    return ({"left_out": loss} if caveats.left_out else {}) | (
        {"inverted": True} if caveats.inverted else {}
    )


def _evidence(problem: Problem, certificate: Certificate) -> list[str]:
    if isinstance(certificate, Neuron):
        weights = list(map(fraction_text, certificate.weights))
        if problem.inputs != numbered(problem.dimension):
            weights = [f"{name}={w}" for name, w in zip(problem.inputs, weights, strict=True)]
        threshold = brief(certificate.threshold, 60)
        threshold = fraction_text(certificate.threshold) if "…" in threshold else threshold
        trivial = [] if any(certificate.weights) else ["every row has the same output"]
        return [f"weights: {', '.join(weights)}", f"threshold: {threshold}", *trivial]
    times, kind = certificate.multipliers, "row" if problem.lines is None else "line"
    short = max(times.values()) < 10**9

    def side(fires: bool) -> str:
        rows = [row for row in certificate.rows if problem.label(row) == fires]
        return f"{kind}{'s' * (len(rows) > 1)} " + ", ".join(
            problem.row_name(r) + (f" (x{times[r]})" if short and times[r] > 1 else "")
            for r in rows
        )

    how = "the same sum" if short else "the same weighted sum (--json has the multipliers)"
    clash = f"{side(True)} must fire and {side(False)} must not"
    return [f"proof: {clash}, yet they have {how}"]


def _indented(lines: list[str]) -> list[str]:
    keep: dict[str, Any] = {"break_long_words": False, "break_on_hyphens": False}
    return [
        textwrap.fill(printable(t), 96, initial_indent="  ", subsequent_indent="    ", **keep)
        for t in lines
    ]
