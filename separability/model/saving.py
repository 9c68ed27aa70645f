"""Writing files whole or not at all."""

import secrets
from collections.abc import Mapping
from pathlib import Path

from separability.model.errors import InputError


def write_files(files: Mapping[Path, bytes]) -> None:
    """Write every file beside its place, and only then move them all in."""
    drafts = {path: path.with_name(f".{secrets.token_hex(8)}.part") for path in files if path.name}
    path = Path()
    try:
        for path, content in files.items():
            if path.is_dir():
                raise InputError(f"{path} is a folder; give the name of a file")
            path.parent.mkdir(parents=True, exist_ok=True)
            drafts[path].write_bytes(content)
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}; choose another place") from None
    finally:
        for draft in drafts.values():
            if draft.exists():
                draft.unlink()
