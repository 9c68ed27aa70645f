"""The options that several subcommands take."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from separability.locales import LANGUAGES
from separability.reports.questions import QUESTIONS
from separability.support.errors import InputError, quoted
from separability.support.registry import Registry

FILE = click.Path(dir_okay=False, path_type=Path)
FORMATS = click.Choice(["html", "pdf", "md", "tex", "txt"])


def _option_group[F: Callable[..., Any]](*options: Callable[[Any], Any]) -> Callable[[F], F]:
    """Combine click options into one decorator, which lists them in the given order."""

    def decorate(function: F) -> F:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


def _columns_option(name: str, help: str) -> Callable[[Any], Any]:
    """An option that names columns, separated by commas or by repeating the option."""

    def split(_: object, __: object, values: tuple[str, ...]) -> list[str]:
        return [part.strip() for value in values for part in value.split(",")]

    return click.option(name, multiple=True, metavar="A,B", callback=split, help=help)


def whole_numbers(text: str, option: str) -> list[int]:
    """The positive whole numbers in an option's value, as in `1,3,9`, `1 3 9` or `4-4`."""
    if not re.fullmatch(r"[1-9][0-9]{0,8}((-|[, ]+)[1-9][0-9]{0,8})*", text):
        raise InputError(f"{option} takes whole numbers from 1 up, and not {quoted(text)}")
    return list(map(int, re.findall("[0-9]+", text)))


hidden_option = click.option(
    "--hidden",
    metavar="N",
    multiple=True,
    callback=lambda _, __, given: tuple(
        n for text in given for n in whole_numbers(text, "--hidden")
    ),
    help="A network's hidden units, with 4-4 for two layers of four.",
)
feature_options = _option_group(
    click.option("--features", metavar="TEXT", help='New inputs, such as "x1, x2, x1*x2".'),
    click.option("--degree", type=click.IntRange(1), help="All monomials up to this degree."),
    click.option("--kernel", type=click.Choice(["poly", "rbf"]), help="A feature for each row."),
    click.option("--gamma", metavar="NUMBER", help="The kernel's scale."),
    click.option("--digits", type=click.IntRange(1, 15), help="Of features that are rounded."),
)
file_options = _option_group(
    feature_options,
    click.option("--label", metavar="NAME", help="The column of labels, or the output to take."),
    click.option("--positive", metavar="CLASS", help="The class to set against the rest."),
    _columns_option("--columns", "Use only these inputs, by name or by number from 1."),
    _columns_option("--ignore", "Leave these columns out."),
    _columns_option("--categorical", "Treat these columns as categories."),
    click.option("--header/--no-header", default=None, help="Whether the first row is a header."),
    click.option("--decimal", type=click.Choice([".", ","]), help="The decimal mark."),
    click.option("--sheet", metavar="NAME", help="The sheet of a workbook."),
    click.option("--skip-incomplete", is_flag=True, help="Leave out rows with a missing value."),
    click.option("--match-case/--ignore-case", default=None, help="Whether a and A differ."),
    click.option("--unlisted", type=click.Choice(["0", "x"]), help="A circuit's unlisted rows."),
)
convention_options = _option_group(
    click.option("--tie", type=click.Choice(["wrong", "fires", "silent"]), help="What a tie does."),
    click.option(
        "--form", type=click.Choice(["threshold", "bias"]), help="w.x > t, or w.x + b > 0."
    ),
    click.option("--bipolar/--binary", default=None, help="Feed inputs of 0 as -1, or as 0."),
)
neuron_options = _option_group(
    click.option("--weights", metavar="W...", help="One number for each input."),
    click.option("--threshold", metavar="T", help="The threshold."),
    click.option("--bias", metavar="B", help="The bias, in place of a threshold."),
)
document_option = click.option(
    "-o", "--output", type=FILE, help="Write a .html, .pdf, .md, .tex or .txt file."
)
network_option = click.option(
    "--network",
    metavar="TEXT",
    help='Your own network, such as "y = step(x1 + x2 - 1.5)", or its file.',
)
question_options = _option_group(
    *(click.option(f"--{name}", is_flag=True, help=e.help) for name, e in QUESTIONS.entries.items())
)
regression_options = _option_group(
    click.option(
        "--family",
        type=click.Choice(["binomial", "poisson"]),
        help="Ask about separation in this regression.",
    ),
    click.option("--trials", metavar="COLUMN", help="The label counts successes out of these."),
)
lang_option = click.option(
    "--lang", type=click.Choice(LANGUAGES), default="en", help="The language."
)
seed_option = click.option(
    "--seed", type=click.IntRange(0), default=0, help="Fixes the random choices."
)
jobs_option = click.option("--jobs", type=int, default=1, help="Workers; -1 takes every core.")
timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(0),
    metavar="SECONDS",
    help="When to give up, for the whole command.",
)


def choice_of(registry: Registry[Any]) -> dict[str, Any]:
    """The type and the help of an option that names one of the entries."""
    help = "; ".join(f"{name}: {entry.help}" for name, entry in registry.entries.items())
    return {"type": click.Choice(list(registry)), "metavar": "NAME", "help": f"{help}."}
