"""Writing into the folder of marks again, without losing what the teacher has changed there."""

import json
from hashlib import sha256
from itertools import chain, count
from pathlib import Path

from separability.readers.source import read_bytes
from separability.readers.stored import read_stored, stored_kind
from separability.support.saving import write_files

FORMAT = "separability-written"
VERSION = 1
RECORD_NAME = ".written.json"


class OutputFolder:
    """Gathers the files to write, and keeps a record of their hashes by which edits are told.

    `kept` has each edited file, and the path beside it that gets the new content. With no record,
    every file that differs from its new content counts as edited. `marked` are the students whose
    marks the folder holds.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.kept: dict[Path, Path] = {}
        self._files: dict[Path, bytes] = {}
        self._record, self.marked = _read_record(path / RECORD_NAME)

    def was_written(self, path: Path) -> bool:
        """Whether an earlier run recorded a file of this name, and one is still there."""
        return self._name(path) in self._record and path.is_file()

    def add(self, path: Path, content: bytes, keep: bool = False) -> None:
        """Plan to write a file, or to write beside it if it was edited or is one to `keep`."""
        first = _beside(path, 1)
        places = chain(
            [] if keep and path.is_file() else [path],
            (_beside(path, number) for number in count(1)),
        )
        # A teacher who accepts the new file moves it over the old one.
        ours = {_hash(content), *(self._record.get(self._name(each)) for each in (path, first))}
        place = next(each for each in places if not self._is_edited(each, ours))
        self._files[place] = content
        if place != path:
            self.kept[path] = place
        elif self.was_written(first) and not self._is_edited(first, ours):
            self._files[first] = content  # or it would be older than the file that it is new to

    def content(self, path: Path) -> bytes:
        """Return what an added file will hold once the folder is written."""
        return read_bytes(path) if path in self.kept else self._files[path]

    def write(self) -> None:
        """Write every file and the record, or else none."""
        hashes = {self._name(path): _hash(content) for path, content in self._files.items()}
        record = {"format": FORMAT, "version": VERSION, "sha256": self._record | hashes}
        record["marked"] = sorted(self.marked)
        write_files(self._files | {self.path / RECORD_NAME: json.dumps(record, indent=1).encode()})

    def _is_edited(self, path: Path, ours: set[str | None]) -> bool:
        if not path.is_file() or not (content := read_bytes(path)):
            return False
        return _hash(content) not in {*ours, self._record.get(self._name(path))}

    def _name(self, path: Path) -> str:
        return path.relative_to(self.path).as_posix()


def _read_record(path: Path) -> tuple[dict[str, str], set[str]]:
    """The hashes by file name, and who was marked. A damaged record is as none."""
    if not (path.is_file() and stored_kind(FORMAT).recognises(path)):
        return {}, set()
    match read_stored(path, FORMAT, VERSION):
        case {"sha256": dict(hashes), "marked": list(marked)}:
            return {name: str(each) for name, each in hashes.items()}, set(map(str, marked))
    return {}, set()


def _beside(path: Path, number: int) -> Path:
    """Return `marks.new.csv` for `marks.csv`, then `marks.new-2.csv`, and so on."""
    return path.with_stem(f"{path.stem}.new" + (f"-{number}" if number > 1 else ""))


def _hash(content: bytes) -> str:
    return sha256(content).hexdigest()
