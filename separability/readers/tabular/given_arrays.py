"""Formats that give the inputs and the labels apart, so that no column needs a role."""

from dataclasses import replace

import numpy as np

from separability.model.problems.points import Dataset
from separability.readers.naming import find_columns
from separability.readers.options import Options
from separability.readers.reading import Reading, counted
from separability.readers.tabular.assembly import of_dataset
from separability.support.errors import InputError


def read_arrays(kind: str, data: Dataset, output: str, options: Options) -> Reading:
    if options.categorical or options.label is not None:
        raise InputError(f"{kind} says which are its labels, and its inputs are all numbers")
    if options.columns or options.ignore:
        chosen = find_columns(options.columns, data.inputs) or range(len(data.inputs))
        kept = sorted(set(chosen) - set(find_columns(options.ignore, data.inputs)))
        matrix = data.matrix.select(np.array(kept, np.intp))
        data = Dataset(matrix, data.labels, [data.inputs[j] for j in kept], data.lines)
    reading = of_dataset(data, output, data.matrix.is_binary, options)
    sizes = f"{counted(len(data.matrix), 'row')} of {counted(len(data.inputs), 'input')}"
    return replace(reading, summary=f"{kind}: {sizes}, {counted(len(data.classes), 'class')}")
