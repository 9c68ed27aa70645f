"""The sheet as a web page with fields, and the small file of answers that it saves."""

import json
from datetime import UTC, datetime
from html import escape

from separability.classroom.exercise_set import ExerciseSet
from separability.classroom.kinds.answers import LONGEST, Line, numerals_of
from separability.classroom.submission import Submission
from separability.locales import language
from separability.model.names import aliases
from separability.reports import embedding
from separability.reports.document import Document
from separability.reports.writers import html

FORMAT, VERSION = "separability-answers", 1


def page(document: Document, drawn: ExerciseSet, student: str, file: str) -> str:
    fingerprint, sheet = drawn.fingerprint(student), drawn.sheets[student]
    words = language(document.lang)
    embedded = {
        "file": {"format": FORMAT, "version": VERSION, "student": student, "sheet": fingerprint},
        "name": f"{file}.json",
        "rows": {number: numerals_of(each.problem) for number, each in enumerate(sheet, 1)},
        "inputs": {
            number: list(aliases(each.problem.inputs)) for number, each in enumerate(sheet, 1)
        },
        "longest": LONGEST,
        "words": {f"form.{key}": entry for key, entry in words.catalogue["form"].items()},
    }
    code = embedding.resources("reports/web", "exact.js", "elements.js")
    code += embedding.resources("classroom/setting", "sheet.js")
    warning = f"<noscript>{escape(words('play.needs_script'))}</noscript>\n"
    style = f"<style>\n{embedding.resources('classroom/setting', 'sheet.css')}</style>\n"
    body = warning + html.fragment(document.numbered()) + style + embedding.scripts(embedded, code)
    return html.page(document.title, document.lang, body)


class Damaged(Exception):
    """The message says how, in the language of the set."""


class AnotherSet(Exception):
    """The file is sound, and belongs to none of this set's sheets."""


def read(text: str, source: str, drawn: ExerciseSet, sheets: dict[str, str]) -> Submission:
    """`sheets` has each student's label, by the fingerprint of their sheet."""
    words = language(drawn.lang)
    try:
        stored = json.loads(text)
        if stored["format"] != FORMAT:
            raise ValueError
        if stored["version"] != VERSION:
            raise Damaged(words("summary.newer"))
        if (label := sheets.get(stored["sheet"])) is None:
            raise AnotherSet(str(stored["student"]))
        saved = datetime.fromisoformat(stored["saved"]).astimezone(UTC).isoformat()
        found = Submission(label, source, drawn.version_of(label), saved)
        for number, parts in stored["answers"].items():
            exercise = dict(enumerate(drawn.sheets[label], 1))[int(number)]
            for written, cells in parts.items():
                if (part := exercise.part(written)) is None:
                    raise ValueError
                if (line := Line.of(written, cells, source)).cells:
                    found.lines.setdefault(int(number), {})[part] = line
    except ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError:
        raise Damaged(words("summary.damaged")) from None
    return found
