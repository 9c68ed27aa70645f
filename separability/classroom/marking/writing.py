"""The files that marking writes: marks, gradebook, feedback, its zip, and the summary."""

import io
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from separability.classroom import roster
from separability.classroom.marking.collecting import FEEDBACK_ZIP_COMMENT
from separability.classroom.marking.output_folder import OutputFolder
from separability.classroom.marking.results import Marks
from separability.classroom.spreadsheets import read_sheet, sheet_bytes
from separability.locales import LANGUAGES, language
from separability.readers.source import read_bytes
from separability.reports.report import files_of
from separability.support.saving import FileKind, refuse_overwriting


def write_marks(marks: Marks, inputs: list[Path], folder: Path, kind: str) -> Marks:
    """Write every file, and return the marks with what there is to say about the folder."""
    output, words = OutputFolder(folder), language(marks.exercises.lang)
    summary, archive = folder / f"summary.{kind}", folder / "feedback.zip"
    for path in (summary, archive):
        refuse_overwriting(path, inputs)
    earlier = output.marked.intersection(marks.missing)  # marked before, from other files
    output.marked |= marks.answered.keys() - marks.missing
    _add_tables(output, marks, inputs, keep=bool(earlier))
    names = roster.file_names(marks.answered).items()
    pages = {label: folder / "feedback" / f"{name}.{kind}" for label, name in names}
    pages = {label: path for label, path in pages.items() if label not in earlier}
    _add(output, files_of({path: marks.feedback(label).document for label, path in pages.items()}))
    notices = list(marks.notices)
    if earlier:
        notices.insert(0, words("summary.marked_before", count=len(earlier)))
    if marks.exercises.header and any(path.parent == folder for path in output.kept):
        notices.insert(0, words("summary.edits_not_imported"))
    if marks.recipients:
        output.add(archive, _feedback_zip(output, marks, pages))
        if any(pages[label] in output.kept for label in marks.recipients.values()):
            notices.append(words("summary.zip_has_edits"))
    elif output.was_written(archive):
        notices.append(words("summary.old_zip"))
    marks = replace(marks, notices=notices, kept=output.kept)
    _add(output, marks.summary().files(summary))
    output.write()
    return marks


def _add(output: OutputFolder, files: Mapping[Path, bytes]) -> None:
    for path, content in files.items():
        output.add(path, content)


def _add_tables(output: OutputFolder, marks: Marks, inputs: list[Path], keep: bool) -> None:
    """Add the marks and the gradebook, refusing to take the name of an input or another table."""
    spreadsheet = "xlsx" if inputs and inputs[0].suffix.lower() == ".xlsx" else "csv"
    ends, header = {language(code)("book.feedback") for code in LANGUAGES}, marks.exercises.header

    def add(name: str, content: bytes, is_ours: Callable[[list[str]], bool]) -> None:
        path = output.path / name
        refuse_overwriting(path, inputs, None if output.was_written(path) else _table_kind(is_ours))
        output.add(path, content, keep and name.startswith("marks"))

    content = sheet_bytes(marks.rows(), spreadsheet)
    add(f"marks.{spreadsheet}", content, lambda found: not ends.isdisjoint(found))
    if header:
        content = sheet_bytes(marks.gradebook(), "csv")
        add("to-import.csv", content, lambda found: tuple(found[: len(header)]) == header)


def _table_kind(is_ours: Callable[[list[str]], bool]) -> FileKind:
    """Return the kind of file that is a table of marks, which its header tells.

    A teacher's own gradebook may have the same name.
    """

    def recognises(path: Path) -> bool:
        rows = read_sheet(read_bytes(path), str(path), lambda _: True).rows
        return is_ours(next(iter(rows), [""]))

    return FileKind("a table of these marks", recognises)


def _feedback_zip(output: OutputFolder, marks: Marks, pages: Mapping[str, Path]) -> bytes:
    """Zip each uploader's page as it stands, under the name that their course system expects."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.comment = FEEDBACK_ZIP_COMMENT
        for prefix, label in marks.recipients.items():
            # An entry made so has a fixed date, and so the same feedback gives the same zip.
            entry = zipfile.ZipInfo(f"{prefix}feedback{pages[label].suffix}")
            archive.writestr(entry, output.content(pages[label]), zipfile.ZIP_DEFLATED)
    return content.getvalue()
