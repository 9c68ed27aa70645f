"""The values of the shared options, and the library's objects that they stand for."""

import os
import re
import shlex
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from functools import wraps
from pathlib import Path
from typing import Any, Literal

import click

from separability.cli.shell import note
from separability.learners.rules import RULES
from separability.reports.questions import QUESTIONS
from separability.support.errors import InputError
from separability.support.saving import FileKind, refuse_overwriting
lazy from separability.arithmetic.numbers import Number, parse_typed
lazy from separability.model.convention import Convention, Tie
lazy from separability.model.neuron import Neuron
lazy from separability.model.nonlinear.feature_maps import FeatureMap
lazy from separability.model.nonlinear.network import Network
lazy from separability.model.problems.problem import Problem
lazy from separability.readers.files import read_file, read_source
lazy from separability.readers.given import LOOKS_LIKE_A_PATH, as_network, only_problem
lazy from separability.readers.reading import Options, Reading
lazy from separability.readers.source import Source
lazy from separability.readers.tabular.label import AmbiguousLabel
lazy from separability.readers.typed.builtin import is_builtin
lazy from separability.readers.typed.forms import typed_problem

_SPELT_OUT = 3  # candidates for the label; more commands than this are hard to read

# A dataclass evaluates its annotations, which would load numpy for `--help`. An alias waits.
type _FileOptions = Options
type _TieRule = Tie | None


@dataclass(frozen=True)
class Given:
    """The values of the shared options. One that a command lacks keeps its default."""

    file: _FileOptions = field(default_factory=lambda: Options())
    questions: tuple[str, ...] = ()
    features: str | None = None
    degree: int | None = None
    kernel: Literal["poly", "rbf"] | None = None
    gamma: str | None = None
    digits: int | None = None
    tie: _TieRule = None
    form: Literal["threshold", "bias"] | None = None
    bipolar: bool | None = None
    weights: str | None = None
    threshold: str | None = None
    bias: str | None = None
    network: str | None = None

    @property
    def has_neuron(self) -> bool:
        return bool(self.weights or self.threshold or self.bias)

    @property
    def feature_map(self) -> FeatureMap:
        gamma = parse_typed(self.gamma) if self.gamma else None
        return FeatureMap(self.features or None, self.degree, self.kernel, gamma, self.digits)

    def convention(self, rule: str = "delta") -> Convention:
        """The rule's own convention, with the changes that were asked for."""
        base = RULES[rule].convention
        form = self.form or ("bias" if self.bias else "threshold" if self.threshold else None)
        bias = base.bias if form is None else form == "bias"
        bipolar = base.bipolar if self.bipolar is None else self.bipolar
        bipolar = bipolar and not self.feature_map  # they are worked out on the recoded inputs
        return replace(base, tie=self.tie or base.tie, bias=bias, bipolar=bipolar)

    def neuron_values(self, size: int) -> tuple[list[Number] | None, Number | None]:
        """The weights and the threshold of a neuron of `size` inputs, where they were given."""
        if self.threshold and self.bias:
            raise InputError("give --threshold or --bias, not both")
        weights = None
        if self.weights is not None:
            cells = re.split(r"[,;]?\s+|;", self.weights.strip(" ,"))
            weights = list(
                map(parse_typed, cells[0].split(",") if len(cells) == 1 < size else cells)
            )
            if len(weights) != size:
                raise InputError(f"--weights has {len(weights)} numbers for {size} inputs")
        if self.bias:
            return weights, -parse_typed(self.bias)
        return weights, parse_typed(self.threshold) if self.threshold else None

    def own_network(self, size: int | None) -> Network | None:
        """The user's network: from --network, or from the values of a neuron of `size` inputs."""
        text, tie = self.network, self.convention().tie
        if self.has_neuron:
            weights, threshold = self.neuron_values(size or len((self.weights or "").split()))
            if text or weights is None or threshold is None:
                raise InputError("give either --network, or --weights with --threshold or --bias")
            return as_network(Neuron(weights, threshold, tie))
        if not text:
            return None
        is_file = os.path.isfile(text) or re.fullmatch(r"\S+\.[A-Za-z]{2,}", text)  # noqa: PTH113
        return as_network(Path(text) if is_file else text, tie)

    def read(self, argument: str) -> Reading:
        """What a PROBLEM argument holds, in the features that were asked for."""
        found = _read(argument, self.file)
        if not self.feature_map:
            return found
        return found.lifted(self.feature_map, Convention(bipolar=bool(self.bipolar)))

    def one_problem(self, argument: str) -> Problem:
        """Read a PROBLEM argument that must hold a single output, or two classes."""
        found = self.read(argument)
        return only_problem(found.questions(), "--positive" if found.dataset else "--label")

    def guard(
        self, path: Path | None, arguments: Iterable[str | None], kind: FileKind | None = None
    ) -> None:
        """Refuse to write over a PROBLEM's file, the network's, or a file of another `kind`."""
        if path:
            refuse_overwriting(path, map(_source, filter(None, [*arguments, self.network])), kind)


def with_given[T](command: Callable[..., T]) -> Callable[..., T]:
    """Pass a command its shared options as one `Given`, and its own options by name."""

    @wraps(command)
    def gather(**values: Any) -> T:
        def taken(kind: type[Given | Options]) -> dict[str, Any]:
            return {f.name: values.pop(f.name) for f in fields(kind) if f.name in values}

        if values.get("family") or values.get("trials") is not None:
            values["separation"] = True
        asked = tuple(name for name in QUESTIONS if values.pop(name.replace("-", "_"), False))
        given = Given(Options(**taken(Options)), asked, **taken(Given))
        return command(given=given, **values)

    return gather


def _read(argument: str, options: Options) -> Reading:
    """Read a typed problem or a file. A built-in name wins over a file of that name."""
    exists = os.path.exists(argument) and not is_builtin(argument)  # noqa: PTH110 - never raises
    if argument != "-" and not exists and not LOOKS_LIKE_A_PATH.fullmatch(argument):
        if options.label or options.positive or options.columns or options.ignore:
            raise InputError("--label, --positive, --columns and --ignore are for files")
        if options.has_counts:
            raise InputError("--family poisson and --trials are for files")
        return Reading({argument: typed_problem(argument)}, "")
    if argument == "-":
        found = read_source(Source(sys.stdin.buffer.read(), argument := "standard input"), options)
    else:
        try:
            found = read_file(argument, options)
        except AmbiguousLabel as error:
            raise InputError(f"{error}, as in: {_commands(error.columns)}") from None
    note(f"Read {argument} as {found.summary}.")
    return found


def _commands(columns: list[str]) -> str:
    """The command that was typed, with each of a few columns as its label, or with a blank."""
    subcommand, *rest = click.get_current_context().meta["arguments"]
    names = columns if len(columns) <= _SPELT_OUT else ["COLUMN"]
    commands = (["separability", subcommand, "--label", name, *rest] for name in names)
    return " or ".join(f"`{shlex.join(command)}`" for command in commands)


def _source(argument: str) -> Path | int:
    """The file behind an argument. Standard input may be one too."""
    with suppress(OSError, ValueError):
        if argument == "-":
            return sys.stdin.fileno()
    return Path(argument)
