"""What each column of a data file is: the label, a number, a category, or an identifier."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from separability.model.errors import InputError, listed, quoted
from separability.model.labels import FALSE_WORDS, MISSING, TRUE_WORDS
from separability.readers.options import Options
from separability.readers.tabular.layout import Sheet
from separability.readers.tabular.numerals import looks_numeric

_IDENTIFIER = re.compile(r"(?i:id|uuid|unnamed: ?0|.*[ _.-]id|id[ _.-].*)|.*[a-z](Id|ID)")
_MAYBE_IDENTIFIER = re.compile(
    r"|#|n[oº°]\.?|nr\.?|num|n[uú]mero|index|idx|[ií]ndice|fila|key"
    r"|(row|case|obs|observation|sample|subject|patient|record|caso|muestra|sujeto|paciente)"
    r"([ _.-]?(number|num|no\.?|names?|code number))?"
)


@dataclass(frozen=True)
class Roles:
    names: list[str]
    label: int
    numeric: list[int]
    worded: list[int]
    identifiers: list[int]  # left out without being asked

    @property
    def inputs(self) -> list[int]:
        return sorted(self.numeric + self.worded)


def fold(name: str) -> str:
    """A name without case, accents or extra spaces."""
    letters = unicodedata.normalize("NFKD", " ".join(name.casefold().split()))
    return "".join(c for c in letters if not unicodedata.combining(c))


def find_column(wanted: str | int, names: list[str], used: list[int]) -> int:
    if isinstance(wanted, int) and -len(used) <= wanted < len(used):
        return used[wanted]
    text = str(wanted)
    for matches in (
        [j for j in used if names[j] == text],
        [j for j in used if fold(names[j]) == fold(text)],
        [j for j in used if str(j + 1) == text and isinstance(wanted, str)],
    ):
        if len(matches) == 1:
            return matches[0]
    raise InputError(
        f"there is no column {quoted(text)}; they are {listed([names[j] for j in used])}"
    )


def unique_names(names: list[str]) -> list[str]:
    """A repeated name gets its column's number."""
    counts = Counter(names)
    return [name if counts[name] == 1 else f"{name} ({j + 1})" for j, name in enumerate(names)]


def assign(sheet: Sheet, options: Options) -> Roles:
    header = sheet.header or [""] * sheet.width
    used = [j for j in range(sheet.width) if header[j] or any(sheet.column(j))]
    names = [""] * sheet.width
    for place, j in enumerate(used, 1):
        names[j] = " ".join(header[j].split()) or f"x{place}"
    names = unique_names(names)

    def find(wanted: Sequence[str | int]) -> list[int]:
        several = [wanted] if isinstance(wanted, str | int) else wanted
        return [find_column(one, names, used) for one in several]

    chosen, ignored, forced = find(options.columns), find(options.ignore), find(options.categorical)
    kept = [j for j in used if j not in ignored]
    if len(kept) < 2:
        raise InputError(
            "it needs a column of inputs and a column of labels, "
            "separated by commas, semicolons, tabs or spaces"
        )
    label = kept[-1] if options.label is None else find_column(options.label, names, used)
    if label in chosen:
        raise InputError(f"column {quoted(names[label])} is the label, so it cannot be an input")
    inputs = [j for j in kept if j != label and (j in chosen or not chosen)]
    suspects = [j for j in inputs if j not in chosen + forced] if len(inputs) > 1 else []
    identifiers = [j for j in suspects if _identifies(sheet, j)]
    inputs = [j for j in inputs if j not in identifiers]
    numeric = [j for j in inputs if j not in forced and _is_numeric(sheet.column(j))]
    return Roles(names, label, numeric, sorted(set(inputs) - set(numeric)), identifiers)


def _is_numeric(cells: list[str]) -> bool:
    """A fifth is enough, so that stray words in a column of numbers are reported."""
    values = {cell.casefold() for cell in cells} - MISSING
    if not values <= {"0", "1"} and values <= TRUE_WORDS | FALSE_WORDS:
        return False
    return 5 * sum(map(looks_numeric, values)) >= len(values)


def _identifies(sheet: Sheet, j: int) -> bool:
    cells = sheet.column(j)
    distinct = len(set(cells))
    if (
        sheet.header
        and _IDENTIFIER.fullmatch(sheet.header[j])
        and distinct > max(2, len(cells) / 2)
    ):
        return True
    if distinct < len(cells) or len(cells) < 4:
        return False
    if sheet.header and _MAYBE_IDENTIFIER.fullmatch(sheet.header[j].casefold()):
        return all(cell.isdigit() for cell in cells) or not _is_numeric(cells)
    return len(cells) >= 8 and not _is_numeric(cells)
