"""What `solve` prints, as short text or as JSON."""

import json
import textwrap
from dataclasses import dataclass
from typing import Any

from separability.certificates import as_json
from separability.cli.frame import complain, out
from separability.model.budget import Budget
from separability.model.errors import InputError, SeparabilityError, Undecided, listed
from separability.model.names import numbered
from separability.model.neuron import Neuron, Proof
from separability.model.numbers import brief, fraction_text
from separability.model.points import Dataset, Points
from separability.model.table import Problem
from separability.model.text import printable
from separability.solver.result import Result

_UNASKED_SECONDS = 10.0


@dataclass(frozen=True)
class Printer:
    as_json: bool
    questions: list[str]
    timeout: float | None

    def failure(self, name: str, error: SeparabilityError) -> int:
        if self.as_json:
            out(json.dumps({"name": name, "separable": None, "error": str(error)}))
        return complain(error, "" if name in str(error) or len(name) > 70 else f"{name}: ")

    def result(self, prefix: str, name: str, result: Result, is_data: bool) -> int:
        problem, status = result.problem, 0
        fields = as_json(name, result.certificate) | {"inputs": problem.inputs}
        fields |= {"file": prefix[:-2]} if prefix else {}
        lines = [
            printable(f"{prefix}{_subject(name, problem)}: {'' if result else 'not '}separable")
        ]
        lines += _indented(_evidence(problem, result.certificate))
        if is_data and result.proof and "separation" not in self.questions:
            lines += _indented(self._quasi(result, fields))
        for question in self.questions:
            from separability.cli.further import answer

            try:
                fields[question.replace("-", "_")], text = answer(question, result, self.timeout)
                lines += ["", textwrap.indent(text, "  ")]
            except SeparabilityError as error:
                status = complain(error, f"{name}, {question}: ")
        out(json.dumps(fields) if self.as_json else "\n".join(lines))
        return status

    def _quasi(self, result: Result, fields: dict[str, Any]) -> list[str]:
        """Statisticians who see "not separable" would take a finite estimate for granted."""
        from separability.analysis.overlap import separation_after

        problem, budget = result.problem, Budget(self.timeout or _UNASKED_SECONDS)
        if not isinstance(problem, Points) and problem.is_full:
            return []
        try:
            places = problem.rows.searchsorted(result.proof.rows if result.proof else [])
            found = separation_after(
                problem.points, Proof(dict.fromkeys(places.tolist(), 1)), budget, problem.rows
            )
            fields["separation"] = {
                "kind": found.kind,
                "rows": found.rows,
                "columns": found.columns,
            }
        except Undecided:
            return [
                "whether there is quasi-complete separation is undecided; ask with --separation"
            ]
        if found.kind == "overlap":
            return ["overlap: a logistic regression has a finite estimate"]
        return [
            f"quasi-complete separation: {len(found.rows):,} of {len(problem):,} rows are "
            f"perfectly predicted by {listed(found.columns)}, so a logistic regression has no "
            "finite estimate"
        ]

    def classes(self, data: Dataset | None) -> None:
        from separability.cli.further import classes

        if data is None:
            raise InputError("--multiclass needs a data file with a column of classes")
        objects, text = classes(data, self.timeout)
        out("\n".join(map(json.dumps, objects)) if self.as_json else "\n" + text)


def _subject(name: str, problem: Problem) -> str:
    if isinstance(problem, Points) and problem.sides[1] == name:
        return f"{name} against {problem.sides[0] or 'the rest'}"
    return name if len(name) <= 70 else f"{name[:67]}..."


def _evidence(problem: Problem, certificate: Neuron | Proof) -> list[str]:
    if isinstance(certificate, Neuron):
        weights = list(map(fraction_text, certificate.weights))
        if problem.inputs != numbered(problem.dimension):
            weights = [f"{name}={w}" for name, w in zip(problem.inputs, weights, strict=True)]
        threshold = brief(certificate.threshold, 60)
        threshold = fraction_text(certificate.threshold) if "…" in threshold else threshold
        trivial = [] if any(certificate.weights) else ["every row has the same output"]
        return [f"weights: {', '.join(weights)}", f"threshold: {threshold}", *trivial]
    times, kind = certificate.multipliers, "rows" if problem.lines is None else "lines"
    short = max(times.values()) < 10**9

    def side(fires: bool) -> str:
        rows = [row for row in certificate.rows if problem.label(row) == fires]
        return ", ".join(
            problem.row_name(r) + (f" (x{times[r]})" if short and times[r] > 1 else "")
            for r in rows
        )

    how = "the same sum" if short else "the same weighted sum (--json has the multipliers)"
    clash = f"{kind} {side(True)} must fire and {kind} {side(False)} must not"
    return [f"proof: {clash}, yet they have {how}"]


def _indented(lines: list[str]) -> list[str]:
    keep: dict[str, Any] = {"break_long_words": False, "break_on_hyphens": False}
    return [
        textwrap.fill(printable(t), 96, initial_indent="  ", subsequent_indent="    ", **keep)
        for t in lines
    ]
