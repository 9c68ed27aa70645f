"""A file's bytes, and its text."""

from pathlib import Path

from separability.model import limits
from separability.model.errors import InputError


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > limits.FILE_BYTES:
            raise InputError(f"{path} is larger than the limit of {limits.FILE_BYTES >> 30} GiB")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def decode(content: bytes) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if match is None or "\0" in (text := str(match)):
        raise InputError("it is not text in UTF-8, UTF-16 or Windows-1252; save it as CSV UTF-8")
    return text
