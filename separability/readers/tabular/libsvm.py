"""libsvm and SVMlight: on each line a label, and then index:value for each input that is not 0."""

import re
from array import array
from dataclasses import dataclass
from typing import Any

import numpy as np
lazy from scipy.sparse import csr_array

from separability.arithmetic.numbers import NUMBER, Array, Number, approximate, exact, parse
from separability.arithmetic.sparse_matrix import sparse_or_full
from separability.model.problems.labels import Labels
from separability.model.problems.points import Dataset
from separability.readers.reading import Format, Options, Reading
from separability.readers.source import Source
from separability.readers.tabular.assembly import read_arrays
from separability.support import limits
from separability.support.errors import InputError, quoted

_LINE = re.compile(r"[-+]?[\d.,]+(?:\s+(?:\d+|qid):[-+\d.eE]+)*+\s*(?:#.*)?")
_TIME = re.compile(r"\d\d?:[0-5]\d")
_SHORT = re.compile(r"[-+]?(?=[.0-9]{1,15}$)(?:[0-9]+\.?[0-9]*|\.[0-9]+)")


@dataclass(frozen=True)
class _Exact:
    """Gives a sparse matrix's exact entries: as their floats print, or as written in `long`."""

    entries: Any
    long: dict[tuple[int, int], str]

    def __call__(self, rows: Array, columns: Array) -> list[list[Number]]:
        values = self.entries[rows][:, columns].toarray().tolist()
        return [
            [parse(self.long.get((i, j)) or repr(v)) for j, v in zip(columns, row, strict=True)]
            for i, row in zip(rows, values, strict=True)
        ]


def _recognises(source: Source) -> bool:
    """Whether the suffix is libsvm's, or the lines hold index:value pairs that are not times."""
    if source.suffix in (".libsvm", ".svm", ".svmlight"):
        return True
    lines = [line for line in source.head[:20] if not line.startswith("#")]
    pairs = re.findall(r"(?<!\d)\d++:[-+\d.]+", " ".join(lines))  # linear in a long number
    times_of_day = len(pairs) <= len(lines) and all(map(_TIME.fullmatch, pairs))
    return not times_of_day and bool(_LINE.fullmatch(lines[0]))


def _read(source: Source, options: Options) -> Reading:
    """Read the lines into a sparse data set, keeping the text of values that floats would round."""
    labels, lines, long = list[int](), list[int](), dict[tuple[int, int], str]()
    rows, indices, values = array("q"), array("q"), array("d")
    for line, content in enumerate(source.text.split("\n"), 1):
        if not (words := content.partition("#")[0].split()):
            continue
        try:
            pairs = _pairs(words[1:])
            labels.append(_label(words[0]))
            for index, cell in pairs.items():
                if not _SHORT.fullmatch(cell):
                    long[len(lines), index] = cell
                values.append(float(cell) if _SHORT.fullmatch(cell) else approximate(parse(cell)))
        except InputError as error:
            raise InputError(f"line {line}: {error}") from None
        indices.extend(pairs)
        rows.extend([len(lines)] * len(pairs))
        lines.append(line)
    if not indices:
        raise InputError("it has no pairs such as 1:0.5")
    first = min(1, min(indices))  # scikit-learn numbers from 0
    limits.check_sparse(width := max(indices) + 1 - first)
    places = np.asarray(rows), np.asarray(indices) - first
    entries = csr_array((np.asarray(values), places), shape=(len(lines), width))
    lost = {(i, j - first): cell for (i, j), cell in long.items() if _loses_digits(cell)}
    matrix = sparse_or_full(entries, _Exact(entries, lost) if lost else None)
    names = [f"x{j + first}" for j in range(width)]
    data = Dataset(matrix, Labels.of(labels), names, np.array(lines))
    return read_arrays("a libsvm file", data, "0", options)


def _label(word: str) -> int:
    if not NUMBER.fullmatch(word) or not isinstance(label := parse(word), int):
        raise InputError(f"the label is {quoted(word)}, and should be one whole number")
    return label


def _pairs(words: list[str]) -> dict[int, str]:
    """Parse a line's index:value words. A `qid` is passed over, and a repeated index refused."""
    pairs: dict[int, str] = {}
    for word in words:
        index, colon, value = word.partition(":")
        if index == "qid":
            continue
        if not colon or not re.fullmatch("[0-9]{1,12}", index) or int(index) in pairs:
            raise InputError(f"{quoted(word)} should be a new index and its value, such as 3:0.5")
        pairs[int(index)] = value
    return pairs


def _loses_digits(cell: str) -> bool:
    """Whether the number would change if it were kept as a float."""
    if repr(float(cell)) == cell:  # as most programs write them
        return False
    near = approximate(value := parse(cell))
    return abs(near) == np.inf or exact(near) != value


FORMAT = Format(_recognises, _read)
