"""Formats that are not read. Each is refused by its name, and not mistaken for a broken table."""

import re

from separability.readers.options import Options
from separability.readers.reading import Format, Reading
from separability.readers.source import Source
from separability.support.errors import InputError

_AS_CSV, _AS_PLA = "save the table as CSV", "write it as a PLA"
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
)


def _kind(source: Source) -> str | None:
    for sign, name, advice in _SIGNATURES:
        if re.match(sign, source.signature):
            return f"it is {name}, which is not read; {advice}"
    return None


def _refuse(source: Source, _: Options) -> Reading:
    raise InputError(_kind(source))


FORMAT = Format(lambda source: _kind(source) is not None, _refuse)
