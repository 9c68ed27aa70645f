"""`read`: any supported file, told apart by its content."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from separability.model.errors import InputError, listed, quoted
from separability.model.points import Dataset
from separability.model.table import Problem
from separability.readers.circuits import iwls, logisim, pla
from separability.readers.options import Options
from separability.readers.reading import Reading
from separability.readers.tabular import grid
from separability.readers.tabular.delimited import read_delimited, read_grid
from separability.readers.tabular.roles import fold
from separability.readers.text import decode, read_bytes

_HEAD = 2**16


def read(
    path: "str | os.PathLike[str]",
    label: str | int | None = None,
    positive: object = None,
    **options: Any,
) -> dict[str, Problem]:
    """A problem for each output of a table, or for each class of a data set against the rest.

    The other options are `columns`, `ignore`, `categorical`, `header`, `decimal`, `sheet` and
    `skip_incomplete`; docs/formats.md explains them.
    """
    return read_file(path, Options(label, positive, **options)).problems


def read_dataset(
    path: "str | os.PathLike[str]", label: str | int | None = None, **options: Any
) -> Dataset:
    """The rows of a data file with all their classes, for `multiclass` and `perceptron_layer`."""
    if (dataset := read_file(path, Options(label, **options)).dataset) is None:
        raise InputError(f"{path} holds a circuit's outputs, not classes; use read()")
    return dataset


def read_file(path: "str | os.PathLike[str]", options: Options | None = None) -> Reading:
    content = [read_bytes(Path(path))]
    return read_content(content.pop, str(path), options or Options())


def read_content(take: Callable[[], bytes], name: str, options: Options) -> Reading:
    """The bytes come from a call, so that nobody holds them once they have become text."""
    content = take()
    try:
        if options.decimal not in (None, ".", ","):
            raise InputError("the decimal mark must be '.' or ','")
        if grid.is_workbook(content):
            table = grid.only_table(grid.sheets(content, options.sheet), "choose one with --sheet")
            reading = read_grid(table, options)
        else:
            text = decode(content)
            del content
            reading = _read_text(text, Path(name).suffix.lower(), options)
        return reading if reading.dataset else _chosen_output(reading, options)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def _read_text(text: str, suffix: str, options: Options) -> Reading:
    head = text[:_HEAD]
    if suffix == ".pla" or pla.is_pla(head):
        return pla.read_pla(text)
    if suffix == ".truth":
        return iwls.read_truth(text)
    if logisim.is_logisim_text(head):
        return logisim.read_logisim_text(text)
    if all(re.fullmatch(r"[01xX-]*\s*(#.*)?", line.strip()) for line in head.splitlines()):
        return iwls.read_typed(text)
    return read_delimited(text, options)


def _chosen_output(reading: Reading, options: Options) -> Reading:
    if options.positive is not None or options.columns or options.ignore:
        raise InputError("it holds a circuit, with no classes or columns to choose; use --label")
    if options.label is None:
        return reading
    names, wanted = list(reading.problems), str(options.label)
    matches = [n for n in names if n == wanted] or [n for n in names if fold(n) == fold(wanted)]
    if not matches:
        raise InputError(f"there is no output {quoted(wanted)}; they are {listed(names)}")
    return replace(reading, problems={matches[0]: reading.problems[matches[0]]})
