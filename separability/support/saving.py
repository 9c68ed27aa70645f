"""Writing files: all of them whole, or none at all."""

import os
import secrets
import shutil
import stat
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from separability.support.errors import InputError


class FileKind(NamedTuple):
    """A kind of file that the product writes, such as "a report", and how to tell one."""

    name: str
    recognises: Callable[[Path], bool]


def refuse_overwriting(
    path: Path, sources: Iterable[Path | int] = (), kind: FileKind | None = None
) -> None:
    """Refuse to write to a file that is one of the inputs, or that holds something else.

    A source is a path or a file descriptor, and any name or link for it counts. An empty file
    may always be replaced.
    """
    if not os.path.isfile(path):  # noqa: PTH113 - never raises
        return
    if any(_is_same_file(source, path) for source in sources):
        raise InputError(f"{path} is the input; choose another place to write to")
    if kind and path.stat().st_size and not kind.recognises(path):
        raise InputError(
            f"{path} exists, and is not {kind.name}; remove it, or choose another place"
        )


def _is_same_file(source: Path | int, path: Path) -> bool:
    try:
        return os.path.samestat(os.stat(source), path.stat())  # noqa: PTH116 - takes a descriptor
    except OSError, ValueError:
        return False


def write_files(files: Mapping[Path, bytes]) -> None:
    """Write all the files or none: draft each beside its target, and then move them all in.

    A link stays a link, and a file that is replaced keeps its permissions.
    """
    path = Path()
    try:
        with ExitStack() as undo, ExitStack() as leftovers:
            drafts = {}
            for path, content in files.items():
                drafts[path] = _draft(path, content, undo, leftovers)
            with ExitStack() as restore:
                for path, draft in drafts.items():
                    _move_in(draft, path, files[path], restore, leftovers)
                restore.pop_all()
            undo.pop_all()
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}; choose another place") from None


def _draft(path: Path, content: bytes, undo: ExitStack, leftovers: ExitStack) -> Path | None:
    """Write the content to a temporary file beside the target, creating folders as needed.

    A device or a pipe, such as /dev/stdout, has no draft.
    """
    if path.is_dir():
        raise InputError(f"{path} is a folder; give the name of a file")
    if path.exists() and not path.is_file():
        return None
    if path.exists() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise InputError(f"{path} is read-only; unlock it, or choose another place")
    for folder in reversed(_target(path).parents):
        if not folder.exists():
            folder.mkdir()
            undo.callback(folder.rmdir)
    draft = _spare_name(path, leftovers)
    draft.touch()
    if path.exists():
        shutil.copymode(path, draft)
        with suppress(OSError, AttributeError):  # only some users and systems can
            os.chown(draft, path.stat().st_uid, path.stat().st_gid)
    draft.write_bytes(content)
    return draft


def _move_in(
    draft: Path | None, path: Path, content: bytes, restore: ExitStack, leftovers: ExitStack
) -> None:
    """Put the draft in the target's place, and register on `restore` how to undo that."""
    target = _target(path)
    if draft is None:
        path.write_bytes(content)
    elif not target.exists():
        draft.replace(target)
        restore.callback(target.unlink)
    else:
        old = shutil.copy2(target, _spare_name(path, leftovers))
        if target.stat().st_nlink > 1:  # its other names must see the new content too
            restore.callback(shutil.copyfile, old, target)
            target.write_bytes(content)
        else:
            draft.replace(target)
            restore.callback(Path(old).replace, target)


def _target(path: Path) -> Path:
    """The path with its symbolic links resolved."""
    return Path(os.path.realpath(path))


def _spare_name(path: Path, leftovers: ExitStack) -> Path:
    """A temporary path beside the target, which `leftovers` removes at the end."""
    spare = _target(path).with_name(f".{secrets.token_hex(8)}.part")
    leftovers.callback(_remove, spare)
    return spare


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
