"""Gathering what was handed in: files, folders and zips, whatever they are named."""

import io
import lzma
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from compression import zstd
from functools import cache
from pathlib import Path

from separability.classroom import answer_files
from separability.classroom.answer_spreadsheets import SpreadsheetReader
from separability.classroom.exercise_set import ExerciseSet
from separability.classroom.marking.uploads import Account, AccountIndex, Match, owners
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
    zstd.ZstdError,
    MemoryError,  # a damaged header can ask for a huge dictionary
    OverflowError,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
)
FEEDBACK_ZIP_COMMENT = b"separability-feedback"  # its names are those of uploads, and it holds none
_MACOS_SIGNATURES = (b"\0\5\x16\7", b"\0\0\0\1Bud1")  # of a resource fork and of .DS_Store
_LOCK_BYTES = 165  # at most, in the file by which Office locks a document
_SYSTEM_FILE = re.compile(
    r"(^|/)(__MACOSX/|\.[^./][^/]*/|\._|\.~lock\.|(\.\w+|thumbs\.db|desktop\.ini)$)", re.IGNORECASE
)
_FINGERPRINT = re.compile(rb'"sheet"\s*:\s*"([0-9a-f]+)"')
_KEY = re.compile(r"(^|/)key-answers\.\w+$")


class _TooLarge(InputError):
    """A zip holds more than is unpacked."""


class _DamagedZip(InputError):
    """A zip cannot be unpacked."""


class SubmissionCollector:
    """Reads every submission in the given files, folders and zips, unpacking none to disk.

    `submissions` come in order of precedence: the teacher's own, and then the latest. `notices` say
    what could not be used, and `unusable` has those files by the student who handed them in.
    `recipients` has each uploader's label, by the prefix that their course system expects.
    """

    def __init__(self, paths: list[Path], exercise_set: ExerciseSet, output: Path | None) -> None:
        self.exercise_set, self.words = exercise_set, language(exercise_set.lang)
        self.notices: list[str] = []
        self.files: list[Path] = []
        self.unusable: dict[str, list[str]] = defaultdict(list)
        self.recipients: dict[str, str] = {}
        self._output, self._is_only_file = output, len(paths) == 1
        self._spreadsheets = SpreadsheetReader(exercise_set, self.notices)
        self._account_of = cache(AccountIndex(exercise_set).account_of)
        self._sheets = {exercise_set.fingerprint(label): label for label in exercise_set.sheets}
        self._bytes_left, self._files_left = MOST_BYTES, MOST_FILES
        self._faults: dict[str, str | None] = {}  # each unusable file, and whose it seems to be
        found: list[Submission] = []
        for path in paths:
            self.files.append(path)
            for each in (
                self._folder(path) if path.is_dir() else self._read(read_bytes(path), str(path))
            ):
                each.is_from_teacher = not each.is_saved_sheet and each.source == str(path)
                found.append(each)
        found.sort(key=lambda each: (each.is_from_teacher, each.saved), reverse=True)
        self.submissions = self._attribute(found)

    def _attribute(self, found: list[Submission]) -> list[Submission]:
        """Work out who uploaded what, and return the submissions that may be genuine."""
        held: dict[Account, set[str]] = defaultdict(set)
        for each in found:
            if account := self._uploader(each):
                held[account].add(each.student)
        for account in filter(None, map(self._account_of, self._faults)):
            held.setdefault(account, set())
        owner_of = owners(held, {each.student for each in found})
        with_account = set(owner_of.values())
        accepted = [each for each in found if self._may_be_own(each, owner_of, with_account)]
        for source, label in self._faults.items():
            account = self._account_of(source)
            if student := owner_of.get(account) if account else label:
                self.unusable[student].append(source)
        self.recipients = {account.prefix: label for account, label in owner_of.items()}
        self._note_doubts(held, owner_of)
        return accepted

    def _uploader(self, submission: Submission) -> Account | None:
        """Return the account that uploaded a submission, if any."""
        account = self._account_of(submission.source)
        if account and submission.is_from_teacher and not account.candidates:
            return None  # the teacher's own file, with a name such as typed_3_2027_a.csv
        return account

    def _may_be_own(
        self, submission: Submission, owner_of: dict[Account, str], with_account: set[str]
    ) -> bool:
        """Whether a submission may come from the student whose answers it holds.

        If not, add a notice.
        """
        if (account := self._uploader(submission)) is None:
            return True
        student, owner = submission.student, owner_of.get(account)
        is_possible = student in account.candidates or not account.candidates
        if owner == student or (owner is None and is_possible and student not in with_account):
            return True
        names = {"sender": quoted(owner or account.name), "student": quoted(student)}
        self._note_unusable(submission.source, self.words("summary.not_own", **names))
        return False

    def _note_doubts(self, held: dict[Account, set[str]], owner_of: dict[Account, str]) -> None:
        """Add notices of the accounts whose students are not known, or are only inferred."""
        inferred = [
            f"{account.prefix} → {label}"
            for account, label in owner_of.items()
            if account.match > Match.NAME and label not in held[account] & account.candidates
        ]
        unknown = [account.prefix for account in held if account not in owner_of]
        for key, uploads in (("summary.inferred", inferred), ("summary.ownerless", unknown)):
            if uploads:
                self.notices.append(self.words(key, uploads=printable("; ".join(uploads))))

    def _folder(self, folder: Path) -> Iterator[Submission]:
        """Yield the submissions in a folder, passing over what an earlier run wrote there."""
        output = (self._output or folder).resolve()
        skipped = output if folder.resolve() in output.parents else None
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            name = path.relative_to(folder).as_posix()
            if skipped not in path.resolve().parents and self._is_wanted(name, path.stat().st_size):
                self.files.append(path)
                yield from self._read(read_bytes(path), name, depth=1)

    def _is_wanted(self, source: str, size: int) -> bool:
        """Whether to read a file. A key or a huge file gets a notice instead."""
        is_zip = source.lower().endswith(".zip") and size <= MOST_BYTES
        if _KEY.search(source) or (size > _LARGEST and not is_zip):
            reason = "summary.is_key" if _KEY.search(source) else "summary.no_answers"
            self._note_unusable(source, self.words(reason))
            return False
        return True

    def _read(self, content: bytes, source: str, depth: int = 0) -> list[Submission]:
        """Return the submissions in one file.

        A fault in a student's file is a notice. In one that the teacher named it is an error, but
        for a damaged zip among other files.
        """
        try:
            return list(self._contents(content, source, depth))
        except answer_files.AnotherSet as error:
            reason = self.words("summary.another_set", student=quoted(error))
            self._note_unusable(source, reason, str(error))
        except answer_files.Damaged as error:
            legible = _FINGERPRINT.search(content)
            student = self._sheets.get(legible[1].decode()) if legible else None
            self._note_unusable(source, str(error), student)
        except _DamagedZip:
            if not depth and self._is_only_file:
                raise
            self._note_unusable(source, self.words("summary.damaged"))
        except InputError as error:
            if not depth:
                raise
            if isinstance(error, _TooLarge):
                self._note_unusable(source, self.words("summary.too_large"))
            elif not _is_litter(content, source):
                self._note_unusable(source, self.words("summary.no_answers"))
        return []

    def _note_unusable(self, source: str, reason: str, student: str | None = None) -> None:
        """Add a notice that a file could not be used. Its content may still name its `student`."""
        self._faults[source] = student
        self.notices.append(self.words("summary.broken", file=printable(source), reason=reason))

    def _contents(self, content: bytes, source: str, depth: int) -> Iterator[Submission]:
        """Yield a file's submissions, telling a zip, answer file or spreadsheet by content."""
        if content.startswith(b"PK"):
            try:
                with zipfile.ZipFile(io.BytesIO(content)) as archive:
                    if archive.comment == FEEDBACK_ZIP_COMMENT:
                        raise InputError(f"{source} holds feedback; give the zip of answers")
                    if not {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
                        yield from self._archive(archive, source, depth)
                        return
                    self._count_against_limits(
                        source, sum(part.file_size for part in archive.infolist())
                    )
            except InputError:
                raise
            except _UNREADABLE as error:
                raise _DamagedZip(
                    f"{source} cannot be unpacked ({error}); fetch it again"
                ) from None
        elif not is_workbook(content) and (text := _text(content, source)).lstrip().startswith("{"):
            yield answer_files.read(text, source, self.exercise_set, self._sheets)
            return
        known = len(self.notices)
        yield from (found := self._spreadsheets.read(content, source))
        if len(self.notices) > known and not any(each.lines for each in found):
            self._faults[source] = None  # every line of it has had a notice

    def _archive(self, archive: zipfile.ZipFile, source: str, depth: int) -> Iterator[Submission]:
        """Yield the submissions in a zip, within the limits on depth, size and number of files."""
        if depth == _DEEPEST:
            raise InputError(f"{source} is a zip too many levels deep")
        prefix = f"{source}/" if depth else ""
        is_students = depth > 0 and bool(self._account_of(source) or "/" in source)
        if is_students and len(archive.infolist()) > _OWN_FILES:
            raise _TooLarge(source)
        self._count_against_limits(source, 0, len(archive.infolist()))
        parts = [p for p in archive.infolist() if not p.is_dir()]
        parts = [p for p in parts if self._is_wanted(prefix + p.filename, p.file_size)]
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


def _is_litter(content: bytes, source: str) -> bool:
    """Whether a file that turned out to hold no answers was left by a system, not by a student."""
    is_lock = "~$" in source and len(content) <= _LOCK_BYTES
    return is_lock or content.startswith(_MACOS_SIGNATURES) or bool(_SYSTEM_FILE.search(source))


def _text(content: bytes, source: str) -> str:
    try:
        return decode(content)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
