"""A file's bytes, unpacked if they are compressed, and its text."""

import bz2
import gzip
import io
import lzma
import re
import zlib
from collections.abc import Callable
from compression import zstd
from functools import cached_property
from pathlib import Path
from typing import Any

lazy import chardet

from separability.support import limits
from separability.support.errors import InputError

_DECOMPRESSORS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    rb"BZh\d1AY": bz2.open,
    b"\xfd7zXZ": lzma.open,
    rb"\(\xb5/\xfd": zstd.open,
}
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_HEAD = 2**16  # characters by which a format is recognised
_TOO_LARGE = f"larger than the limit of {limits.FILE_BYTES >> 30} GiB"


class Source:
    """A file to be read: its name, its first bytes (`signature`) and its decompressed `content`.

    The content is released once it has been decoded as `text`.
    """

    def __init__(self, content: bytes, name: str) -> None:
        self.name, self.content = name, _decompressed(content, name)
        self.signature = self.content[:_HEAD]
        self.suffix = Path(re.sub(r"\.(gz|bz2|xz|zst)$", "", name.lower())).suffix

    @cached_property
    def text(self) -> str:
        content, self.content = self.content, b""
        return decode(content)

    @cached_property
    def head(self) -> list[str]:
        """The first lines that are not blank, without their padding."""
        end = self.text.find("\n", _HEAD)
        lines = self.text[: end if end > 0 else None].split("\n")
        return [line.strip() for line in lines if line.strip()]


def read_bytes(path: Path) -> bytes:
    """Read a whole file, or raise `InputError` if it is unreadable or too large."""
    try:
        if path.stat().st_size > limits.FILE_BYTES:
            raise InputError(f"{path} is {_TOO_LARGE}")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def decode(content: bytes) -> str:
    """Decode bytes as text in the detected encoding, with every line ending in a bare newline."""
    found = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=len(content) + 1)
    try:
        text = io.TextIOWrapper(io.BytesIO(content), found["encoding"] or "utf-8").read()
        if "\0" not in text:
            return text
    except UnicodeError:
        pass
    raise InputError("it is not text in UTF-8, UTF-16 or Windows-1252; save it as CSV UTF-8")


def _decompressed(content: bytes, name: str) -> bytes:
    """Decompress gzip, bzip2 or xz content, up to the size limit. Other content is unchanged."""
    opener = next(
        (opener for sign, opener in _DECOMPRESSORS.items() if re.match(sign, content)), None
    )
    if opener is None:
        return content
    unpacked = io.BytesIO()
    try:
        with opener(io.BytesIO(content)) as packed:
            while unpacked.write(packed.read(2**24)):
                if unpacked.tell() > limits.FILE_BYTES:
                    raise InputError(f"unpacked, {name} is {_TOO_LARGE}")
    except (OSError, EOFError, zlib.error, lzma.LZMAError, zstd.ZstdError) as error:
        raise InputError(f"{name} cannot be unpacked ({error}); fetch it again") from None
    return unpacked.getvalue()
