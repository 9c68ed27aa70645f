"""`read`: any supported file, told apart by its content."""

import os
from pathlib import Path
from typing import Any

from separability.model.problems.points import Dataset
from separability.model.problems.problem import Problem
from separability.readers import foreign
from separability.readers.circuits import coalitions, iwls, logisim, pla, table_lines
from separability.readers.options import Options
from separability.readers.reading import Reading
from separability.readers.source import Source, read_bytes
from separability.readers.tabular import arff, delimited, fann, libsvm, npz, workbook
from separability.support.errors import InputError

# The first that recognises a file reads it. Those that are not text come first.
FORMATS = (
    npz.FORMAT,
    workbook.FORMAT,
    foreign.FORMAT,
    pla.FORMAT,
    coalitions.FORMAT,
    iwls.FORMAT,
    arff.FORMAT,
    libsvm.FORMAT,
    fann.FORMAT,
    logisim.FORMAT,
    table_lines.FORMAT,
    delimited.FORMAT,
)


def read(
    path: str | os.PathLike[str],
    label: str | int | None = None,
    positive: object = None,
    **options: Any,
) -> dict[str, Problem]:
    """A problem for each output of a table, or for each class of a data set against the rest.

    The other options are `columns`, `ignore`, `categorical`, `header`, `decimal`, `sheet`,
    `skip_incomplete`, `match_case` and `unlisted`; docs/formats.md explains them.
    """
    return read_file(path, Options.of(label=label, positive=positive, **options)).problems


def read_dataset(
    path: str | os.PathLike[str], label: str | int | None = None, **options: Any
) -> Dataset:
    """The rows of a data file with all their classes, for `multiclass` and `perceptron_layer`."""
    if (dataset := read_file(path, Options.of(label=label, **options)).dataset) is None:
        raise InputError(f"{path} holds outputs, not classes; use read()")
    return dataset


def read_file(path: str | os.PathLike[str], options: Options | None = None) -> Reading:
    if not isinstance(path, str | os.PathLike):
        raise InputError(
            f"a {type(path).__name__} is not the name of a file; "
            "for data in memory use Points(X, y) or Dataset(X, y)"
        )
    return read_source(Source(read_bytes(Path(path)), str(path)), options or Options())


def read_source(source: Source, options: Options) -> Reading:
    try:
        return next(kind for kind in FORMATS if kind.recognises(source)).read(source, options)
    except InputError as error:
        raise InputError(f"{source.name}: {error}") from None
