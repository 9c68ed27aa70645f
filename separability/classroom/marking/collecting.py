"""Gathering what was handed in: files, folders and zips, whatever they are named."""

import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from separability.classroom import answer_files
from separability.classroom.answer_spreadsheets import SpreadsheetReader
from separability.classroom.exercise_set import ExerciseSet
from separability.classroom.submission import Submission
from separability.locales import language
from separability.readers.source import decode, read_bytes
from separability.readers.tabular.workbook import is_workbook
from separability.support.errors import InputError, quoted
from separability.support.printing import printable

# What is unpacked from zips, all together.
MOST_BYTES = 256 * 2**20
MOST_FILES = 20_000
_LARGEST = 16 * 2**20  # of a file among others. A larger one is a scan or the like, and is not read
_DEEPEST = 3  # a folder, the course system's zip, and a student's own
_OWN_FILES = 200  # in the zip of one student
_UNREADABLE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
)
_CLUTTER = re.compile(r"(^|/)(__MACOSX/|\.[^./]|thumbs\.db$|desktop\.ini$|~\$)", re.IGNORECASE)
_KEY = re.compile(r"(^|/)key-answers\.\w+$")


class _TooLarge(InputError):
    """A zip holds more than is unpacked."""


class SubmissionCollector:
    """Reads every submission in the given files, folders and zips, unpacking none to disk.

    `submissions` come in order of precedence: the teacher's own, and then the latest. `notices` say
    what could not be used.
    """

    def __init__(
        self, paths: Iterable[Path], exercise_set: ExerciseSet, output: Path | None
    ) -> None:
        self.exercise_set, self.words, self._output = (
            exercise_set,
            language(exercise_set.lang),
            output,
        )
        self.notices: list[str] = []
        self.files: list[Path] = []
        self._spreadsheets = SpreadsheetReader(exercise_set, self.notices)
        self._sheets = {exercise_set.fingerprint(label): label for label in exercise_set.sheets}
        self._bytes_left, self._files_left = MOST_BYTES, MOST_FILES
        self.submissions: list[Submission] = []
        for path in paths:
            self.files.append(path)
            found = self._folder(path) if path.is_dir() else self._read(read_bytes(path), str(path))
            for each in filter(self._is_from_uploader, found):
                each.is_from_teacher = not each.is_saved_sheet and each.source == str(path)
                self.submissions.append(each)
        self.submissions.sort(key=lambda each: (each.is_from_teacher, each.saved), reverse=True)

    def _is_from_uploader(self, submission: Submission) -> bool:
        """Whether a submission may be its uploader's own.

        If not, add a notice. A course system puts the name or the ID of whoever uploaded a file
        into its name.
        """
        uploaders = self._spreadsheets.student_index.uploaders_of(submission.source)
        if not uploaders or submission.student in [sender.label for sender in uploaders]:
            return True
        names = {"sender": quoted(uploaders[0].label), "student": quoted(submission.student)}
        self._note_unusable(submission.source, self.words("summary.not_own", **names))
        return False

    def _folder(self, folder: Path) -> Iterator[Submission]:
        """Yield the submissions in a folder, passing over what an earlier run wrote there."""
        output = (self._output or folder).resolve()
        skipped = output if folder.resolve() in output.parents else None
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            name = path.relative_to(folder).as_posix()
            if skipped not in path.resolve().parents and self._is_wanted(
                name, name, path.stat().st_size
            ):
                self.files.append(path)
                yield from self._read(read_bytes(path), name, depth=1)

    def _is_wanted(self, name: str, source: str, size: int) -> bool:
        """Whether to read a file. Clutter is skipped, and a key or a huge file gets a notice."""
        if _CLUTTER.search(name):
            return False
        is_zip = name.lower().endswith(".zip") and size <= MOST_BYTES
        if _KEY.search(name) or (size > _LARGEST and not is_zip):
            self._note_unusable(
                source, self.words("summary.is_key" if _KEY.search(name) else "summary.no_answers")
            )
            return False
        return True

    def _read(self, content: bytes, source: str, depth: int = 0) -> list[Submission]:
        """Return the submissions in one file.

        A fault in a file that the teacher named is an error. In a student's it is a notice.
        """
        try:
            return list(self._contents(content, source, depth))
        except answer_files.AnotherSet as error:
            student = quoted(error)
            self._note_unusable(source, self.words("summary.another_set", student=student))
        except answer_files.Damaged as error:
            self._note_unusable(source, str(error))
        except InputError as error:
            if not depth:
                raise
            reason = "too_large" if isinstance(error, _TooLarge) else "no_answers"
            self._note_unusable(source, self.words(f"summary.{reason}"))
        return []

    def _note_unusable(self, source: str, reason: str) -> None:
        """Add a notice that a file could not be used."""
        self.notices.append(self.words("summary.broken", file=printable(source), reason=reason))

    def _contents(self, content: bytes, source: str, depth: int) -> Iterator[Submission]:
        """Yield a file's submissions, telling a zip, answer file or spreadsheet by content."""
        if content.startswith(b"PK"):
            try:
                with zipfile.ZipFile(io.BytesIO(content)) as archive:
                    if not {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
                        yield from self._archive(archive, source, depth)
                        return
                    self._count_against_limits(
                        source, sum(part.file_size for part in archive.infolist())
                    )
            except InputError:
                raise
            except _UNREADABLE as error:
                raise InputError(f"{source} cannot be unpacked ({error}); fetch it again") from None
        elif not is_workbook(content) and (text := _text(content, source)).lstrip().startswith("{"):
            yield answer_files.read(text, source, self.exercise_set, self._sheets)
            return
        yield from self._spreadsheets.read(content, source)

    def _archive(self, archive: zipfile.ZipFile, source: str, depth: int) -> Iterator[Submission]:
        """Yield the submissions in a zip, within the limits on depth, size and number of files."""
        if depth == _DEEPEST:
            raise InputError(f"{source} is a zip too many levels deep")
        prefix = f"{source}/" if depth else ""
        is_students = depth > 0 and bool(
            self._spreadsheets.student_index.uploaders_of(source) or "/" in source
        )
        if is_students and len(archive.infolist()) > _OWN_FILES:
            raise _TooLarge(source)
        self._count_against_limits(source, 0, len(archive.infolist()))
        parts = [p for p in archive.infolist() if not p.is_dir()]
        parts = [p for p in parts if self._is_wanted(p.filename, prefix + p.filename, p.file_size)]
        self._count_against_limits(source, sum(part.file_size for part in parts))
        for part in parts:
            try:
                with archive.open(part) as file:
                    content = file.read(part.file_size)  # and no more, whatever it really holds
            except _UNREADABLE:
                self._note_unusable(prefix + part.filename, self.words("summary.damaged"))
            else:
                yield from self._read(content, prefix + part.filename, depth + 1)

    def _count_against_limits(self, source: str, size: int, files: int = 0) -> None:
        """Count bytes and files against the limits on unpacking, or raise `_TooLarge`."""
        if size > self._bytes_left or files > self._files_left:
            raise _TooLarge(
                f"{source} holds more than the limit of {MOST_BYTES >> 20} MiB or {MOST_FILES:,} "
                "files; unpack it, and give the folder"
            )
        self._bytes_left, self._files_left = self._bytes_left - size, self._files_left - files


def _text(content: bytes, source: str) -> str:
    try:
        return decode(content)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
