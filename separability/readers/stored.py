"""The envelope of the JSON files that the product stores: a format's name and its version."""

import json
from pathlib import Path
from typing import Any

from separability.readers.source import read_bytes
from separability.support.errors import InputError, quoted
from separability.support.saving import FileKind


def read_stored(path: Path, kind: str, version: int) -> dict[str, Any]:
    """Load a stored JSON file, checking that its format is `kind` and no newer than `version`."""
    content = read_bytes(path)
    try:
        stored = json.loads(content, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not a {kind} file: {error}") from None
    if not isinstance(stored, dict) or stored.get("format") != kind:
        raise InputError(f"{path} is not a {kind} file")
    if stored.get("version") not in range(1, version + 1):
        raise InputError(
            f"{path} has format version {quoted(stored.get('version'))}, and this release reads "
            f"up to version {version}; upgrade the package"
        )
    return stored


def stored_kind(format: str) -> FileKind:
    """The kind of file whose envelope names this format."""

    def recognises(path: Path) -> bool:
        try:
            return bool(json.loads(read_bytes(path)).get("format") == format)
        except ValueError, RecursionError, AttributeError:
            return False

    return FileKind(f"a {format} file", recognises)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Build a JSON object, refusing a repeated key, which `json` would silently overwrite."""
    if len(unique := dict(pairs)) < len(pairs):
        raise ValueError("a key is repeated")
    return unique
