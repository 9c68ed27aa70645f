"""What `solve` prints, as short text or as JSON."""

import json
import textwrap
from dataclasses import dataclass, field
from typing import Any

from separability.arithmetic.numbers import brief, fraction_text
from separability.certificates import as_json
from separability.checker.fast import Certificate
from separability.cli.shell import complain, note, out
from separability.model.names import numbered
from separability.model.neuron import quota
from separability.model.problems.caveats import Caveats
from separability.model.problems.points import Dataset
from separability.model.problems.problem import Problem, lists_every_row
from separability.model.problems.recoded import Lifted, is_separable_by_chance
from separability.model.problems.symbolic import names_of_ones
from separability.model.proof import Proof
from separability.readers.reading import Reading
from separability.readers.typed.shapes import SHAPE_NAME
from separability.reports.document import Inline
from separability.reports.voice import Voice
from separability.solver.result import Result
from separability.solver.verdict import solve
from separability.support.budget import Budget
from separability.support.errors import InputError, SeparabilityError, Undecided, listed
from separability.support.printing import printable
lazy from separability.analysis.chance import chance
lazy from separability.analysis.separation import separation_after
lazy from separability.cli.further import answer, classes, regression
lazy from separability.reports.sections import no_bias
lazy from separability.reports.sections.regression import about_coefficients, chance_sentence
lazy from separability.reports.writers.plain import line

_MOST_NAMES = 12  # of inputs; a longer list is abbreviated
_MOST_WEIGHTS = 10_000  # more are left to the certificate
_MOST_PROOF_ROWS = 40  # a longer proof is only counted, to keep it to a few lines
_WRITTEN_OUT = 10**9  # a larger multiplier is left to the certificate


@dataclass
class Printer:
    """Prints the answers of `solve`, and gathers their certificates and the exit status."""

    say: Voice
    as_json: bool
    questions: tuple[str, ...]
    multiclass: bool
    timeout: float | None
    status: int = 0
    solved: list[Result] = field(default_factory=list)
    certificates: dict[str, Certificate] = field(default_factory=dict)

    def failure(self, name: str, error: SeparabilityError, subject: str = "") -> None:
        """Report a problem that could not be read or decided."""
        if self.as_json:
            out(json.dumps({"name": name, "separable": None, "error": str(error)}))
        subject = subject or name
        self._complain(error, "" if subject in str(error) or len(name) > 70 else f"{subject}: ")

    def reading(
        self, source: str, found: Reading, answers: dict[str, Result | SeparabilityError]
    ) -> None:
        """Print the answers for all the problems of one argument, and keep their certificates.

        Of two classes only one was solved: the other's answer is its mirror image.
        """
        prefix = f"{source}: " * bool(source)
        for name, problem in found.problems.items():
            result, shown = (
                answers.get(name, next(iter(answers.values()))),
                self.as_json or name in answers,
            )
            if isinstance(result, Result):
                result = result if name in answers else result.mirrored(problem)
                self.certificates[prefix + name] = result.certificate
                self.solved += [result] * (name in answers)
                if shown:
                    self._result(source, name, result, found)
            elif shown:
                self.failure(prefix + name, result, prefix + subject_of(self.say, name, found))
        if found.dataset and found.is_one_regression and "separation" in self.questions:
            self._regression(source, found, found.dataset)
        if self.multiclass:
            self._classes(found.dataset)
        elif found.dataset and len(found.problems) > 2 and not self.as_json:
            note(self.say.language("answer.against_rest"))

    def _complain(self, error: SeparabilityError, about: str) -> None:
        """Report an error, and update the exit status."""
        status = complain(error, about)
        self.status = min(self.status or status, status)  # bad input outranks undecided

    def _result(self, source: str, name: str, result: Result, found: Reading) -> None:
        """Print one verdict with its evidence, its caveats and any further answers."""
        problem = result.problem
        fields = self._certificate_fields(name, result) if self.as_json else {}
        fields["inputs"] = problem.inputs
        fields |= {"file": source} if source else {}
        if found.dataset and found.dataset.label_column:
            fields["label"] = found.dataset.label_column
        fields |= _caveat_fields(problem.caveats)
        words, subject = (
            self.say.language,
            f"{source}: " * bool(source) + subject_of(self.say, name, found),
        )
        lines = [printable(f"{subject}: {verdict_text(self.say, result)}")]
        if found.summary or isinstance(problem, Lifted):
            lines += _indented(
                [words("answer.inputs", names=_abbreviated(self.say, problem.inputs))]
            )
        has_points = found.dataset or SHAPE_NAME.fullmatch(problem.name)
        is_sample = has_points and not lists_every_row(problem)
        if is_sample and result.intercept and result.proof and "separation" not in self.questions:
            lines += _indented(self._quasi_separation(result, fields))
        evidence = _indented(_evidence(self.say, result))
        questions = [q for q in self.questions if q != "separation" or not found.is_one_regression]
        finding_leads = result.proof is not None and "separation" in questions
        lines += [] if finding_leads else evidence
        if not result.intercept:
            lines += _indented(self._without_bias(result, bool(is_sample), fields))
        elif is_sample and result and is_separable_by_chance(problem):
            lines += _indented([self._chance_warning(problem, fields)])
        for question in questions:
            try:
                fields[question.replace("-", "_")], text = answer(
                    self.say, question, result, self._time_for_each
                )
                lines += ["", textwrap.indent(text.rstrip(), "  ")]
            except SeparabilityError as error:
                self._complain(error, f"{name}, {question}: ")
        lines += ["", *evidence] if finding_leads else []
        out(json.dumps(fields) if self.as_json else "\n".join(lines))

    @property
    def _time_for_each(self) -> float | None:
        return self.timeout and self.timeout / len(self.questions)

    def _regression(self, source: str, found: Reading, data: Dataset) -> None:
        """Print the one answer to `--separation` for a file of counts or of several classes."""
        rows, words = data.against_rest(data.classes[0]), self.say.language
        subject = f"{source}: " * bool(source) + _label_name(self.say, data)
        fields: dict[str, Any] = {"name": data.label_column, "question": "separation"}
        fields |= {"inputs": data.inputs} | ({"file": source} if source else {})
        fields |= _caveat_fields(data.caveats)
        try:
            finding, text = regression(self.say, found, rows, self._time_for_each)
        except SeparabilityError as error:
            if self.as_json:
                out(json.dumps(fields | {"separation": None, "error": str(error)}))
            self._complain(error, f"{subject}, separation: ")
            return
        lines = [
            *[""] * bool(found.problems),
            printable(subject + caveats_text(self.say, rows)),
            *_indented([words("answer.inputs", names=_abbreviated(self.say, data.inputs))]),
            "",
            textwrap.indent(text.rstrip(), "  "),
        ]
        out(json.dumps(fields | finding) if self.as_json else "\n".join(lines))

    def _certificate_fields(self, name: str, result: Result) -> dict[str, Any]:
        """The verdict and its certificate, or the verdict alone if a long proof takes too long."""
        try:
            return as_json(name, result.certificate)
        except Undecided as error:
            self._complain(error, f"{name}, the proof's multipliers: ")
            return {"name": name, "separable": result.separable}

    def _chance_warning(self, problem: Problem, fields: dict[str, Any]) -> str:
        """The warning that so few rows may be separable by chance. Also adds it to `fields`."""
        fields["chance"] = {"share": float(chance(problem))}
        return line(chance_sentence(self.say, problem, "chance.warning"))

    def _without_bias(self, result: Result, is_sample: bool, fields: dict[str, Any]) -> list[str]:
        """Say whether a bias would help, or warn of chance, as lines and in `fields`."""
        problem, fields["intercept"] = result.problem, False
        if result:
            if not (is_sample and (warning := no_bias.chance_warning(self.say, problem))):
                return []
            fields["chance"] = {"share": float(no_bias.share_by_chance(problem))}
            return [line(warning)]
        try:
            helps = solve(problem, timeout=Budget.unasked(self.timeout)).separable
        except Undecided:
            helps = None
        fields["separable_with_bias"] = helps
        key = "undecided" if helps is None else "helps" if helps else "no_help"
        return [self.say.language(f"answer.bias_{key}")]

    def _quasi_separation(self, result: Result, fields: dict[str, Any]) -> list[str]:
        """Test inseparable data for quasi-complete separation, as lines and in `fields`.

        Statisticians who see "not separable" would take a finite estimate for granted.
        """
        try:
            found = separation_after(result, Budget.unasked(self.timeout))
        except Undecided:
            return [self.say.language("answer.quasi_undecided")]
        fields["separation"] = {"kind": found.kind, "rows": found.rows, "columns": found.columns}
        fields["separation"] |= {"up_to_rounding": True} if found.up_to_rounding else {}
        rounding = [self.say.language("answer.up_to_rounding")] * found.up_to_rounding
        if found.kind == "overlap":
            return [self.say.language("answer.overlap"), *rounding]
        sizes = {"count": len(found.rows), "total": len(result.problem)}
        finding = self.say.language("answer.quasi", names=listed(found.columns), **sizes)
        return [
            finding,
            *rounding,
            *map(line, about_coefficients(self.say, found, Budget.unasked(self.timeout))),
        ]

    def _classes(self, data: Dataset | None) -> None:
        """Print the answer to `--multiclass`."""
        if data is None:
            raise InputError("--multiclass needs a data file with a column of classes")
        try:
            for text in classes(self.say, data, self.timeout, self.as_json):
                out(text)
        except Undecided as error:
            self._complain(error, "--multiclass: ")


def _output_name(say: Voice, name: str, found: Reading) -> str:
    """An output's name, shortened if it is long. In a file, it is never a bare number."""
    if found.summary and name.isdigit():
        return say.language("problem.output", name=name)
    return name if len(name) <= 70 else f"{name[:67]}..."


def verdict_text(say: Voice, result: Result) -> str:
    """The verdict in a few words, with its caveats."""
    key = ("yes" if result else "no") + ("" if result.intercept else "_origin")
    return say.language(f"answer.{key}") + caveats_text(say, result.problem)


def caveats_text(say: Voice, problem: Problem) -> str:
    """The caveats that follow a verdict: rows left out, an inverted output, rounded features."""
    found, words = problem.caveats, say.language
    sizes = {"kept": found.rows - found.left_out, "total": found.rows, "count": found.left_out}
    loss = words("answer.left_out", names=listed(found.columns, 3), **sizes)
    rounded = words("answer.rounded", count=found.digits) * bool(found.digits)
    return loss * bool(found.left_out) + words("answer.inverted") * found.inverted + rounded


def subject_of(say: Voice, name: str, found: Reading) -> str:
    """What a verdict is about: an output's name, or one class of the label against the others."""
    if not (found.by_class and found.dataset):
        return _output_name(say, name, found)
    others = [other for other in found.dataset.classes if other != name]
    rival = others[0] if len(others) == 1 else say.language("problem.rest")
    return say.language("classes.against", a=f"{_label_name(say, found.dataset)} = {name}", b=rival)


def _label_name(say: Voice, data: Dataset) -> str:
    column = data.label_column or say.language("answer.label")
    return say.language("answer.column", name=column) if column.isdigit() else column


def _abbreviated(say: Voice, names: tuple[str, ...]) -> str:
    """Join names with commas, abbreviating a long list to its first few and its last."""
    if len(names) <= _MOST_NAMES:
        return ", ".join(names)
    first = ", ".join(names[: _MOST_NAMES - 2])
    return say.language("answer.many", first=first, last=names[-1], count=len(names))


def _caveat_fields(caveats: Caveats) -> dict[str, Any]:
    """The caveats that apply, as JSON fields."""
    loss = {"rows": caveats.left_out, "of": caveats.rows, "columns": caveats.columns}
    said = {
        "left_out": caveats.left_out and loss,
        "inverted": caveats.inverted,
        "digits": caveats.digits,
    }
    return {name: value for name, value in said.items() if value}


def _evidence(say: Voice, result: Result) -> list[str]:
    """The lines that justify a verdict: the weights and any threshold, or the proof."""
    problem, certificate = result.problem, result.certificate
    if isinstance(certificate, Proof):
        return ["".join(map(str, proof_in_a_line(say, problem, certificate)))]
    if problem.dimension > _MOST_WEIGHTS:
        return [say.language("answer.many_weights", count=problem.dimension)]
    weights = list(map(fraction_text, certificate.weights))
    if problem.inputs != numbered(problem.dimension):
        weights = [f"{name}={w}" for name, w in zip(problem.inputs, weights, strict=True)]
    if not result.intercept:
        return [say.language("answer.weights", values=", ".join(weights))]
    threshold = brief(certificate.threshold, 60)
    threshold = fraction_text(certificate.threshold) if "…" in threshold else threshold
    return [
        say.language("answer.weights", values=", ".join(weights)),
        say.language("answer.threshold", value=threshold),
        *(
            [say.language("answer.quota", value=str(quota(certificate)))]
            if problem.kind == "vote"
            else []
        ),
        *[say.language("answer.constant")] * (not any(certificate.weights)),
    ]


def _indented(lines: list[str]) -> list[str]:
    """Escape, wrap and indent lines to stand under a verdict."""
    keep: dict[str, Any] = {"break_long_words": False, "break_on_hyphens": False}
    return [
        textwrap.fill(printable(t), 96, initial_indent="  ", subsequent_indent="    ", **keep)
        for t in lines
    ]


def proof_in_a_line(say: Voice, problem: Problem, proof: Proof) -> list[Inline]:
    """A proof as one sentence that names its rows of each class, or counts them if many."""
    times = proof.multipliers
    if len(times) > _MOST_PROOF_ROWS:
        firing = sum(bool(problem.label(row)) for row in times)
        return say("answer.many_rows", yes=firing, no=len(times) - firing)
    short = max(times.values()) < _WRITTEN_OUT

    is_vote = problem.kind == "vote" and proof.intercept

    def name(row: int) -> str:
        members = names_of_ones(problem.inputs, problem.point(row)) if is_vote else None
        return problem.row_name(row) if members is None else f"{{{members}}}"

    def side(fires: bool) -> list[Inline]:
        names = [
            name(row)
            + (say.language("answer.times", count=times[row]) if short and times[row] > 1 else "")
            for row in proof.rows
            if problem.label(row) == fires
        ]
        if is_vote:
            return [", ".join(names)]
        return say(f"format.{problem.noun}s", count=len(names), names=", ".join(names))

    if not proof.intercept and len(outputs := set(map(problem.label, times))) == 1:
        key = "zero_row" if len(times) == 1 else "one_class" if short else "long_one_class"
        return say(f"answer.{key}", rows=side(bool(outputs.pop())))
    key = "answer.trade" if is_vote else "answer.proof"
    return say(key if short else "answer.long_proof", yes=side(True), no=side(False))
