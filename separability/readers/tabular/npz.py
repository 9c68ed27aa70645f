"""numpy's .npz archives, with an array of rows and an array of labels."""

import io
import zipfile
import zlib
from dataclasses import replace

import numpy as np

from separability.arithmetic.numbers import Array
from separability.model.problems.labels import Labels
from separability.model.problems.points import Dataset
from separability.readers.reading import Format, Options, Reading
from separability.readers.source import Source
from separability.readers.tabular.assembly import read_arrays
from separability.readers.tabular.vocabulary import names_a_label
from separability.support import limits
from separability.support.errors import InputError, listed, quoted


def _recognises(source: Source) -> bool:
    return source.signature.startswith(b"PK\x03\x04") and b".npy" in source.signature


def _read(source: Source, options: Options) -> Reading:
    """Read the archive's features and labels as a data set.

    `--label` names the array of labels. The rows are the one other array of that length.
    """
    arrays = _load(source.content)
    label = _label(arrays, options.label)
    y = arrays.pop(label)
    fitting = [name for name, array in arrays.items() if array.shape[:1] == y.shape[:1]]
    chosen = [name for name in fitting if name in options.columns]
    ignored = [name for name in fitting if name in options.ignore]
    if len(rows := chosen or [name for name in fitting if name not in ignored]) != 1:
        raise InputError(
            f"it needs one array with a row for each label of {quoted(label)}, and has "
            f"{listed(rows) or 'none'}; name it with --columns"
        )
    X = arrays[rows[0]]
    X = X.reshape(len(X), -1) if X.ndim > 2 and len(X) else X  # pictures become rows
    data = Dataset(X, Labels.of(y, verbatim=options.positive is not None))
    columns = [name for name in options.columns if name not in chosen]
    ignore = [name for name in options.ignore if name not in ignored]
    kind = f"arrays {quoted(rows[0])} and {quoted(label)}"
    return read_arrays(
        kind, data, label, replace(options, label=None, columns=columns, ignore=ignore)
    )


def _load(content: bytes) -> dict[str, Array]:
    """The archive's arrays by name, without scalars. Nothing is unpickled."""
    try:
        with np.load(io.BytesIO(content), allow_pickle=False) as archive:
            limits.check_unpacked(sum(part.file_size for part in archive.zip.infolist()))
            arrays = {name: archive[name] for name in archive.files}
    except (ValueError, OSError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"its arrays cannot be read ({error}); save plain numbers") from None
    return {name: a for name, a in arrays.items() if isinstance(a, np.ndarray) and a.ndim}


def _label(arrays: dict[str, Array], asked: str | int | None) -> str:
    """The name of the array of labels: the one asked for, one named so, or the only vector."""
    flat = [name for name, array in arrays.items() if array.size == len(array)]
    named = [name for name in flat if name.lower() == "y" or names_a_label(name)]
    candidates = (named or flat) if asked is None else [name for name in arrays if name == asked]
    if len(candidates) != 1:
        raise InputError(f"it holds {listed(list(arrays))}; name the array of labels with --label")
    return candidates[0]


FORMAT = Format(_recognises, _read)
