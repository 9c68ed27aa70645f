"""Espresso PLA files."""

import re
from dataclasses import dataclass, field, replace

from separability.model.names import numbered
from separability.model.problems.caveats import Caveats
from separability.readers.circuits.cubes import Cube, tabulate
from separability.readers.naming import unique_names
from separability.readers.reading import Format, Options, Reading
from separability.readers.source import Source
from separability.support.errors import InputError, listed, quoted

_MOST_COLUMNS = 100_000  # inputs or outputs
# Espresso's manual gives 3 as `~`, but its reader takes it as 0.
_SYNONYMS = str.maketrans("234xX", "-01--")
# For each type, the output marks that say nothing, and the output of the unlisted rows.
_TYPES = {
    "f": ("0-", "0"),
    "fd": ("0", "0"),
    "fr": ("-", "-"),
    "fdr": ("", "-"),
    "r": ("1-", "1"),
    "dr": ("1", "1"),
}
_NOT_BINARY = (".kiss", ".symbolic", ".symbolic-output")
_SIZE = re.compile(r"\.(?:i|o|mv)\s+\d", re.IGNORECASE)


@dataclass
class _Parts:
    """A PLA file split up: each keyword's line and arguments, and the lines that hold cubes."""

    settings: dict[str, tuple[int, list[str]]] = field(default_factory=dict)
    rows: list[tuple[int, str]] = field(default_factory=list)
    ended: bool = False

    def count(self, keyword: str, most: int = _MOST_COLUMNS) -> int:
        """The number that follows a required keyword, such as the 3 of `.i 3`."""
        if keyword not in self.settings:
            raise InputError(f"a PLA needs a line such as '{keyword} 3'")
        line, words = self.settings[keyword]
        if not words or not re.fullmatch("[0-9]{1,12}", words[0]) or int(words[0]) > most:
            raise InputError(f"line {line}: {keyword} needs one number, of at most {most:,}")
        return int(words[0])

    def names(self, keyword: str, default: list[str]) -> list[str]:
        """The names that follow `.ilb` or `.ob`, or the default ones if that line is absent.

        A name may hold a #, so a comment can start only after the last of them.
        """
        line, words = self.settings.get(keyword, (0, default))
        if len(words) < len(default) or not "".join(words[len(default) :] or "#").startswith("#"):
            raise InputError(
                f"line {line}: {keyword} has {len(words)} names for {len(default)} columns"
            )
        return words[: len(default)]


def _recognises(source: Source) -> bool:
    return source.suffix == ".pla" or any(_SIZE.match(line) for line in source.head)


def _read(source: Source, options: Options) -> Reading:
    """Read a PLA as a problem for each output. Its `.type` says what the output marks mean."""
    parts = _split(source.text)
    n, m = parts.count(".i"), parts.count(".o")
    line, words = parts.settings.get(".type", (0, ["fd"]))
    if (kind := "".join(words[:1]).lower()) not in _TYPES:
        raise InputError(f"line {line}: type {quoted(kind)} is not one of {', '.join(_TYPES)}")
    if not m:
        raise InputError("it has no outputs")
    silent, unlisted = _TYPES[kind]
    cubes = _cubes(parts.rows, n, m, str.maketrans(dict.fromkeys(silent, "~")))
    # Espresso ignores .p, but without .e a file that falls short of it has been cut off.
    if ".p" in parts.settings and not parts.ended and len(cubes) < parts.count(".p", 10**12):
        raise InputError(
            f"line {parts.settings['.p'][0]} announces {parts.count('.p', 10**12)} cubes, but the "
            f"file stops after {len(cubes)}; restore the rest, or end it with a line '.e'"
        )
    inputs = parts.names(".ilb", list(numbered(n)))
    outputs = parts.names(".ob", [str(k) for k in range(m)])
    cubes = [c for c in cubes if "?" not in c.inputs]  # such a cube covers no row
    reading = tabulate(f"a PLA of type {kind}", cubes, inputs, outputs, unlisted, options)
    return _with_phases(reading, outputs, "".join(parts.settings.get("#.phase", (0, []))[1]))


def _split(text: str) -> _Parts:
    """Split a PLA's text into its keywords and its lines of cubes.

    Text before the sizes is a title. As in Espresso, an unknown keyword is passed over.
    """
    parts, names = _Parts(), list[str]()
    wanted = 0  # names, which may go on over several lines
    for line, content in enumerate(text.split("\n"), 1):
        keyword, *words = content.split() or [""]
        if len(names) < wanted and not content.lstrip().startswith("."):
            names += content.split()
        elif (keyword := keyword.lower().partition("#")[0] or keyword) in (".e", ".end"):
            parts.ended = True
            break
        elif keyword in _NOT_BINARY:
            raise InputError(f"line {line}: {quoted(keyword)} is not supported; use a binary PLA")
        elif keyword == ".mv":
            parts.settings |= _binary_sizes(words, line)
        elif keyword.startswith((".", "#.phase")):
            parts.settings.setdefault(keyword, (line, names := words))
            size = {".ilb": ".i", ".ob": ".o"}.get(keyword)
            wanted = parts.count(size) if size in parts.settings else 0
        elif marks := "".join(content.partition("#")[0].split()).replace("|", ""):
            if ".o" in parts.settings:
                parts.rows.append((line, marks.translate(_SYNONYMS)))
            elif ".i" in parts.settings:
                raise InputError(f"line {line} comes before the line such as '.o 1'")
    return parts


def _binary_sizes(words: list[str], line: int) -> dict[str, tuple[int, list[str]]]:
    """Translate a `.mv` line into `.i` and `.o`, refusing multiple-valued inputs.

    `.mv 3 2 1` is two binary inputs, and one more variable that holds the outputs.
    """
    if not re.fullmatch(r"(\d{1,9} ){3}(#.*)?", " ".join(words) + " ") or (
        int(words[0]) != int(words[1]) + 1
    ):
        raise InputError(f"line {line}: inputs of many values are not supported; use a binary PLA")
    return {".i": (line, words[1:2]), ".o": (line, words[2:3])}


def _cubes(rows: list[tuple[int, str]], n: int, m: int, silence: dict[int, str]) -> list[Cube]:
    """Parse the lines into cubes of `n` inputs and `m` outputs.

    A cube may go on over several lines, and a line may hold several, but they end together.
    """
    cubes, pending, start = [], "", 0
    for line, marks in rows:
        start, pending = start if pending else line, pending + marks
        if len(pending) < n + m and line != rows[-1][0]:
            continue
        for at in range(0, len(pending), n + m):
            inputs, outputs = pending[at : at + n], pending[at + n : at + n + m]
            if len(outputs) < m or inputs.strip("01-?") or outputs.strip("01-~"):
                raise InputError(
                    f"line {start} is not a cube of {n} inputs and {m} outputs, "
                    "written with 0, 1 and -"
                )
            cubes.append(Cube(start, inputs, outputs.translate(silence)))
        pending = ""
    return cubes


def _with_phases(reading: Reading, outputs: list[str], phases: str) -> Reading:
    """Note which outputs the file holds inverted.

    Espresso writes `#.phase` when it has minimised the complement of each output marked 0.
    """
    pairs = zip(unique_names(outputs), phases, strict=False)
    inverted = [name for name, phase in pairs if phase == "0" and name in reading.problems]
    for name in inverted:
        reading.problems[name].caveats = Caveats(inverted=True)
    note = f", {listed(inverted)} inverted by #.phase" * bool(inverted)
    return replace(reading, summary=reading.summary + note)


FORMAT = Format(_recognises, _read)
