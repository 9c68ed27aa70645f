"""Options that several subcommands take, and their values as the library's objects."""

import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import click

from separability.cli.shell import note
from separability.learners.rules import RULES
from separability.locales import LANGUAGES
from separability.reports.questions import QUESTIONS
from separability.support import limits
from separability.support.errors import InputError
from separability.support.registry import Registry
from separability.support.saving import refuse_replacing
lazy from separability.arithmetic.numbers import Number, parse_typed
lazy from separability.model.convention import Convention
lazy from separability.model.neuron import Neuron
lazy from separability.model.nonlinear.network import Network
lazy from separability.model.problems.problem import Problem
lazy from separability.readers.files import read_file, read_source
lazy from separability.readers.given import LOOKS_LIKE_A_PATH, as_network, only
lazy from separability.readers.reading import Options, Reading
lazy from separability.readers.source import Source
lazy from separability.readers.typed.builtin import is_builtin
lazy from separability.readers.typed.forms import typed_table

FORMATS = click.Choice(["html", "pdf", "md", "tex", "txt"])


def _several[F: Callable[..., Any]](*options: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


def _columns(name: str, help: str) -> Callable[[Any], Any]:
    def split(_: object, __: object, values: tuple[str, ...]) -> list[str]:
        return [part.strip() for value in values for part in value.split(",")]

    return click.option(name, multiple=True, metavar="A,B", callback=split, help=help)


feature_options = _several(
    click.option("--features", metavar="TEXT", help='New inputs, such as "x1, x2, x1*x2".'),
    click.option(
        "--digits",
        type=click.IntRange(1, 15),
        default=limits.FEATURE_DIGITS,
        help="Of features that are rounded.",
    ),
)
file_options = _several(
    feature_options,
    click.option("--label", metavar="NAME", help="The column of labels, or the output to take."),
    click.option("--positive", metavar="CLASS", help="The class to set against the rest."),
    _columns("--columns", "Use only these inputs, by name or by number from 1."),
    _columns("--ignore", "Leave these columns out."),
    _columns("--categorical", "Treat these columns as categories."),
    click.option("--header/--no-header", default=None, help="Whether the first row is a header."),
    click.option("--decimal", type=click.Choice([".", ","]), help="The decimal mark."),
    click.option("--sheet", metavar="NAME", help="The sheet of a workbook."),
    click.option("--skip-incomplete", is_flag=True, help="Leave out rows with a missing value."),
    click.option("--match-case/--ignore-case", default=None, help="Whether a and A differ."),
    click.option("--unlisted", type=click.Choice(["0", "x"]), help="A circuit's unlisted rows."),
)
convention_options = _several(
    click.option("--tie", type=click.Choice(["wrong", "fires", "silent"]), help="What a tie does."),
    click.option(
        "--form", type=click.Choice(["threshold", "bias"]), help="w.x > t, or w.x + b > 0."
    ),
    click.option("--bipolar/--binary", default=None, help="Feed inputs of 0 as -1, or as 0."),
)
neuron_options = _several(
    click.option("--weights", metavar="W...", help="One number for each input."),
    click.option("--threshold", metavar="T", help="The threshold."),
    click.option("--bias", metavar="B", help="The bias, in place of a threshold."),
)
network_option = click.option(
    "--network",
    metavar="TEXT",
    help='Your own network, such as "y = step(x1 + x2 - 1.5)", or its file.',
)
question_options = _several(
    *(click.option(f"--{name}", is_flag=True, help=e.help) for name, e in QUESTIONS.entries.items())
)
lang_option = click.option(
    "--lang", type=click.Choice(LANGUAGES), default="en", help="The language."
)
seed_option = click.option(
    "--seed", type=click.IntRange(0), default=0, help="Fixes the random choices."
)
jobs_option = click.option("--jobs", type=int, default=1, help="Workers; -1 takes every core.")
timeout_option = click.option(
    "--timeout", type=click.FloatRange(0), metavar="SECONDS", help="When to give up."
)


def choice_of(registry: Registry[Any]) -> dict[str, Any]:
    """The type and the help of an option that names one of the entries."""
    help = "; ".join(f"{name}: {entry.help}" for name, entry in registry.entries.items())
    return {"type": click.Choice(list(registry)), "metavar": "NAME", "help": f"{help}."}


def questions(given: dict[str, Any]) -> list[str]:
    return [name for name in QUESTIONS if given[name.replace("-", "_")]]


def convention(given: dict[str, Any], rule: str = "delta") -> Convention:
    """The rule's own convention, with the changes that were asked for."""
    base = RULES[rule].convention
    form = given["form"] or next((f for f in ("bias", "threshold") if given.get(f)), None)
    bias = base.bias if form is None else form == "bias"
    bipolar = base.bipolar if given["bipolar"] is None else given["bipolar"]
    bipolar = bipolar and not given.get("features")  # they are worked out on the recoded inputs
    return replace(base, tie=given["tie"] or base.tie, bias=bias, bipolar=bipolar)


def neuron_values(given: dict[str, Any], size: int) -> tuple[list[Number] | None, Number | None]:
    """The weights and the threshold, where they were given."""

    if given["threshold"] and given["bias"]:
        raise InputError("give --threshold or --bias, not both")
    weights = None
    if given["weights"] is not None:
        cells = re.split(r"[,;]?\s+|;", given["weights"].strip(" ,"))
        weights = list(map(parse_typed, cells[0].split(",") if len(cells) == 1 < size else cells))
        if len(weights) != size:
            raise InputError(f"--weights has {len(weights)} numbers for {size} inputs")
    if given["bias"]:
        return weights, -parse_typed(given["bias"])
    return weights, parse_typed(given["threshold"]) if given["threshold"] else None


def own_network(given: dict[str, Any], size: int | None) -> Network | None:
    """From --network, or from the values of one neuron of that size."""

    text, tie = given["network"], convention(given).tie
    if not any(given[name] for name in ("weights", "threshold", "bias")):
        is_file = text and (os.path.isfile(text) or re.fullmatch(r"\S+\.[A-Za-z]{2,}", text))  # noqa: PTH113
        return as_network(Path(text) if is_file else text, tie) if text else None
    weights, threshold = neuron_values(given, size or len((given["weights"] or "").split()))
    if text or weights is None or threshold is None:
        raise InputError("give either --network, or --weights with --threshold or --bias")
    return as_network(Neuron(weights, threshold, tie))


def reading(argument: str, given: dict[str, Any]) -> Reading:
    """What a PROBLEM argument holds, in the features that were asked for."""
    found = _as_given(argument, given)
    if not given["features"]:
        return found

    return found.lifted(
        given["features"], given["digits"], Convention(bipolar=bool(given.get("bipolar")))
    )


def _as_given(argument: str, given: dict[str, Any]) -> Reading:
    """A built-in name wins over a file of that name."""

    options = Options(**{field.name: given[field.name] for field in fields(Options)})
    exists = os.path.exists(argument) and not is_builtin(argument)  # noqa: PTH110 - never raises
    if argument != "-" and not exists and not LOOKS_LIKE_A_PATH.fullmatch(argument):
        if options.label or options.positive or options.columns or options.ignore:
            raise InputError("--label, --positive, --columns and --ignore are for files")
        return Reading({argument: typed_table(argument)}, "")

    if argument == "-":
        found = read_source(Source(sys.stdin.buffer.read(), argument := "standard input"), options)
    else:
        found = read_file(argument, options)
    note(f"Read {argument} as {found.summary}.")
    return found


def one_problem(argument: str, given: dict[str, Any]) -> Problem:

    found = reading(argument, given)
    return only(found.questions(), "--positive" if found.dataset else "--label")


def refuse_overwriting(argument: str, *outputs: Path | None) -> None:
    """Standard input may be a file too."""
    source: int | Path = Path(argument)
    with suppress(OSError, ValueError):
        source = sys.stdin.fileno() if argument == "-" else source
    refuse_replacing(source, filter(None, outputs))
