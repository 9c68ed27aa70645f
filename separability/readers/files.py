"""`read` and the table of file formats, which are told apart mostly by their content."""

import os
import re
from pathlib import Path
from typing import Any

from separability.model.problems.points import Dataset
from separability.model.problems.problem import Problem
from separability.readers.circuits import coalitions, iwls, logisim, pla, table_lines
from separability.readers.reading import Format, Options, Reading
from separability.readers.source import Source, read_bytes
from separability.readers.tabular import arff, delimited, fann, libsvm, npz, workbook
from separability.support.errors import InputError

_AS_CSV = "save the table as CSV"
_AS_PLA = "write it as a PLA"
# Formats that are not read. Each is refused by its name, and not mistaken for a broken table.
_SIGNATURES = (
    (rb"PAR1", "a Parquet file", _AS_CSV),
    (rb"ARROW1|FEA1", "an Arrow or Feather file", _AS_CSV),
    (rb"\x89HDF", "an HDF5 file", _AS_CSV),
    (rb"MATLAB \d", "a MATLAB file", _AS_CSV),
    (rb"SQLite format", "an SQLite database", _AS_CSV),
    (rb"\$FL[23]@", "an SPSS file", _AS_CSV),
    (rb"<stata_dta>", "a Stata file", _AS_CSV),
    (rb"RDX\d\n|X\n\0\0", "an R data file", _AS_CSV),
    (rb"\x80[\x02-\x05]", "a Python pickle", _AS_CSV),
    (rb"\x93NUMPY", "a single .npy array", "save X and y together with numpy.savez"),
    (rb"%PDF-", "a PDF document", _AS_CSV),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a", "a picture", "give the table as text"),
    (rb'(?:\xef\xbb\xbf)?\s*(?:\{\s*["}]|\[\s*[\[{]|\[[-\d\s.,]*\]\s*$)', "a JSON file", _AS_CSV),
    (rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:\?xml|!doctype|html|table)", "an XML or HTML file", _AS_CSV),
    (rb"(?m)(?:.*\n)*?\.inputs ", "a BLIF netlist", _AS_PLA),
    (rb"a[ai]g \d+ \d+ \d+ \d+ \d+", "an AIGER circuit", _AS_PLA),
    (rb"(?:.*\n)*?[ \t]*module\s+[\w\\$.]+\s*[(;#](?s:.*)\b(?:in|out)put\b", "Verilog", _AS_PLA),
    (rb"(?:\s*+#.*+)*+\s*INPUT\(", "a .bench netlist", _AS_PLA),
)


def _refusal(source: Source) -> str | None:
    """The error message for a file in a known but unsupported format, or None for any other."""
    for sign, name, advice in _SIGNATURES:
        if re.match(sign, source.signature):
            return f"it is {name}, which is not read; {advice}"
    return None


def _refuse(source: Source, _: Options) -> Reading:
    raise InputError(_refusal(source))


_UNSUPPORTED = Format(lambda source: _refusal(source) is not None, _refuse)


# The first that recognises a file reads it. Those that are not text come first.
FORMATS = (
    npz.FORMAT,
    workbook.FORMAT,
    _UNSUPPORTED,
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
    """Read a file as a problem for each output, or for each class against the rest.

    The format is recognised mostly by content. Formats include delimited text such as CSV,
    workbooks, ARFF, LIBSVM, FANN, ``.npz``, PLA and Logisim tables; docs/formats.md lists them all.

    Parameters
    ----------
    path : str or path-like
        The file to read.
    label : str or int, optional
        The column of labels, or the one output to take. By default it is inferred. A column is
        given by its name, by a 0-based int, or by its 1-based number as text.
    positive : object, optional
        The one class to set against the rest. By default each class has a problem.
    **options
        The keywords under Notes.

    Returns
    -------
    dict of str to Problem
        The problems, by the name of the output or class.

    Raises
    ------
    InputError
        If the file cannot be read or is ambiguous, or an option is unknown.

    Notes
    -----
    These are the options.

    columns, ignore, categorical : sequence of str or int, optional
        The only columns to use as inputs, those to leave out, and those to take as categories.
    header : bool, optional
        Whether the table has a header. By default it is inferred.
    decimal : {".", ","}, optional
        The decimal mark. By default it is inferred.
    sheet : str, optional
        The workbook's sheet, which is needed when several hold tables.
    skip_incomplete : bool, default False
        Whether to leave out the rows with a missing value, instead of refusing them.
    match_case : bool, optional
        Whether values that differ only in letter case are different.
    unlisted : {"0", "x"}, optional
        Whether the rows that a circuit file does not list are 0 or don't-cares.

    Examples
    --------
    >>> import separability as sep
    >>> problems = sep.read("examples/fruit.csv", label="fruit")
    >>> problems["apple"].inputs
    ('width', 'height')
    """
    return read_file(path, Options.of(label=label, positive=positive, **options)).problems


def read_dataset(
    path: str | os.PathLike[str], label: str | int | None = None, **options: Any
) -> Dataset:
    """The rows of a data file with all their classes, for `multiclass` and `perceptron_layer`.

    Parameters
    ----------
    path : str or path-like
        The file to read.
    label : str or int, optional
        The column of labels, or the one output to take. By default it is inferred. A column is
        given by its name, by a 0-based int, or by its 1-based number as text.
    **options
        The options of `read`, such as `columns`, `ignore` and `skip_incomplete`.

    Returns
    -------
    Dataset
        The rows and their labels, with the names of the classes in `classes`.

    Raises
    ------
    InputError
        If the file cannot be read or is ambiguous, or it holds outputs instead of classes.

    Examples
    --------
    >>> import separability as sep
    >>> data = sep.read_dataset("examples/fruit.csv", label="fruit")
    >>> data.inputs
    ('width', 'height')
    """
    if (dataset := read_file(path, Options.of(label=label, **options)).dataset) is None:
        raise InputError(f"{path} holds outputs, not classes; use read()")
    return dataset


def read_file(path: str | os.PathLike[str], options: Options | None = None) -> Reading:
    """Read a file from disk into its problems, with a summary of how it was read."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(
            f"a {type(path).__name__} is not the name of a file; "
            "for data in memory use Points(X, y) or Dataset(X, y)"
        )
    return read_source(Source(read_bytes(Path(path)), str(path)), options or Options())


def read_source(source: Source, options: Options) -> Reading:
    """Read a file's content in the first format that recognises it. Errors name the file."""
    try:
        found = next(kind for kind in FORMATS if kind.recognises(source)).read(source, options)
        if options.has_counts and found.counts is None:
            raise InputError("counts are read from a table with columns; save it as CSV")
        return found
    except InputError as error:
        error.args = (f"{source.name}: {error}",)
        raise error from None
