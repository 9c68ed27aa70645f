"""The sheet as a web page with fields, and the small file of answers that it saves."""

import json
from datetime import UTC, datetime
from html import escape

from separability.classroom.exercise_set import ExerciseSet
from separability.classroom.kinds.answers import MOST_CHARACTERS, Line, row_numerals
from separability.classroom.submission import Submission
from separability.locales import language
from separability.model.names import aliases
from separability.reports import embedding
from separability.reports.document import Document
from separability.reports.writers import html

FORMAT = "separability-answers"
VERSION = 1


def page(document: Document, exercise_set: ExerciseSet, student: str, file: str) -> str:
    """Return a student's sheet as a web page, which saves their answers as `file`.json."""
    fingerprint, sheet = exercise_set.fingerprint(student), exercise_set.sheets[student]
    words = language(document.lang)
    embedded = {
        "file": {"format": FORMAT, "version": VERSION, "student": student, "sheet": fingerprint},
        "name": f"{file}.json",
        "rows": {number: row_numerals(each.problem) for number, each in enumerate(sheet, 1)},
        "inputs": {
            number: list(aliases(each.problem.inputs)) for number, each in enumerate(sheet, 1)
        },
        "longest": MOST_CHARACTERS,
        "words": {f"form.{key}": entry for key, entry in words.catalogue["form"].items()},
    }
    code = embedding.resources("reports/web", "exact.js", "elements.js")
    code += embedding.resources("classroom/setting", "sheet.js")
    warning = f"<noscript>{escape(words('play.needs_script'))}</noscript>\n"
    style = f"<style>\n{embedding.resources('classroom/setting', 'sheet.css')}</style>\n"
    body = warning + html.fragment(document.numbered()) + style + embedding.scripts(embedded, code)
    return html.page(document.title, document.lang, body)


class Damaged(Exception):
    """An answer file cannot be read. The message says why, in the language of the set."""


class AnotherSet(Exception):
    """The file is sound, and belongs to none of this set's sheets."""


def read(text: str, source: str, exercise_set: ExerciseSet, sheets: dict[str, str]) -> Submission:
    """Parse an answer file into a submission, or raise `Damaged` or `AnotherSet`.

    `sheets` has each student's label, by the fingerprint of their sheet.
    """
    words = language(exercise_set.lang)
    try:
        stored = json.loads(text)
        if stored["format"] != FORMAT:
            raise ValueError
        if stored["version"] != VERSION:
            raise Damaged(words("summary.newer"))
        if (label := sheets.get(stored["sheet"])) is None:
            raise AnotherSet(str(stored["student"]))
        saved = datetime.fromisoformat(stored["saved"]).astimezone(UTC).isoformat()
        found = Submission(label, source, exercise_set.version_of(label), saved)
        for number, parts in stored["answers"].items():
            exercise = dict(enumerate(exercise_set.sheets[label], 1))[int(number)]
            for written, cells in parts.items():
                if (part := exercise.canonical_part(written)) is None:
                    raise ValueError
                if (line := Line.of(written, cells, source)).cells:
                    found.lines.setdefault(int(number), {})[part] = line
    except ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError:
        raise Damaged(words("summary.damaged")) from None
    return found
