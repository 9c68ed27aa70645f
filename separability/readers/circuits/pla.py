"""Espresso PLA files."""

import re

from separability.model.errors import InputError, quoted
from separability.model.names import numbered
from separability.readers.circuits.cubes import Cube, tabulate
from separability.readers.reading import Reading

_MOST = 100_000  # inputs or outputs
_SYNONYMS = str.maketrans("234xX", "-~1--")
# In each type, the output marks that say nothing.
_SILENT = {"f": "0-", "fd": "0", "fr": "-", "fdr": ""}
_IGNORED = frozenset({".phase", ".pair", ".model", ".name"})


def is_pla(head: str) -> bool:
    return bool(re.search(r"(?:^|[\r\n])[ \t]*\.[io][ \t]+\d", head, re.IGNORECASE))


def read_pla(text: str) -> Reading:
    settings: dict[str, tuple[int, list[str]]] = {}
    rows: list[tuple[int, str]] = []
    for line, content in enumerate(text.splitlines(), 1):
        words = content.partition("#")[0].split()
        keyword = words[0].lower() if words else ""
        if keyword in (".e", ".end"):
            break
        if keyword in (".i", ".o", ".p", ".type", ".ilb", ".ob"):
            settings[keyword] = line, words[1:]
        elif keyword.startswith(".") and keyword not in _IGNORED:
            raise InputError(f"line {line}: {quoted(keyword)} is not supported; use a binary PLA")
        elif words and not keyword.startswith("."):
            rows.append((line, "".join(words).replace("|", "").translate(_SYNONYMS)))
    n, m = _count(settings, ".i"), _count(settings, ".o")
    line, words = settings.get(".type", (0, ["fd"]))
    if (kind := "".join(words).lower()) not in _SILENT:
        raise InputError(f"line {line}: type {quoted(kind)} is not one of f, fd, fr and fdr")
    if not m:
        raise InputError("it has no outputs")
    cubes = _cubes(rows, n, m, str.maketrans(dict.fromkeys(_SILENT[kind], "~")))
    if ".p" in settings and len(cubes) < _count(settings, ".p", 10**12):
        raise InputError(
            f"line {settings['.p'][0]} announces {settings['.p'][1][0]} cubes, but there are only "
            f"{len(cubes)}; restore the rest, or correct that line"
        )
    inputs = _names(settings, ".ilb", list(numbered(n)))
    outputs = _names(settings, ".ob", [str(k) for k in range(m)])
    return tabulate(f"a PLA of type {kind}", cubes, inputs, outputs, "-" if "r" in kind else "0")


def _cubes(rows: list[tuple[int, str]], n: int, m: int, silence: dict[int, str]) -> list[Cube]:
    """A long cube may go on over several lines, but it must end where a line ends."""
    cubes, pending, start = [], "", 0
    for line, marks in rows:
        start, pending = start if pending else line, pending + marks
        if len(pending) < n + m and line != rows[-1][0]:
            continue
        if len(pending) != n + m or pending[:n].strip("01-") or pending[n:].strip("01-~"):
            raise InputError(
                f"line {start} is not a cube of {n} inputs and {m} outputs, written with 0, 1 and -"
            )
        cubes.append(Cube(start, pending[:n], pending[n:].translate(silence)))
        pending = ""
    return cubes


def _count(settings: dict[str, tuple[int, list[str]]], keyword: str, most: int = _MOST) -> int:
    if keyword not in settings:
        raise InputError(f"a PLA needs a line such as '{keyword} 3'")
    line, words = settings[keyword]
    if not re.fullmatch("[0-9]{1,12}", " ".join(words)) or int(words[0]) > most:
        raise InputError(f"line {line}: {keyword} needs one number, of at most {most:,}")
    return int(words[0])


def _names(settings: dict[str, tuple[int, list[str]]], key: str, default: list[str]) -> list[str]:
    line, names = settings.get(key, (0, default))
    if len(names) != len(default):
        raise InputError(f"line {line}: {key} has {len(names)} names for {len(default)} columns")
    return names
