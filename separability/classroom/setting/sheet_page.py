"""A sheet as a web page with fields, which saves a file of answers."""

from dataclasses import dataclass
from html import escape

from separability.arithmetic.numbers import approximate
from separability.classroom import answer_files
from separability.classroom.kinds.answers import MOST_CHARACTERS, NOTHING_WORDS
from separability.classroom.kinds.exercise import Exercise
from separability.locales import language
from separability.model.names import aliases
from separability.reports import embedding
from separability.reports.document import Document
from separability.reports.embedding import Json
from separability.reports.writers import html
from separability.support import limits
from separability.support.printing import printable


@dataclass(frozen=True)
class Form:
    """A sheet's `markup`, and what a script needs to check its `exercises`. It names no student."""

    markup: str
    exercises: Json

    @classmethod
    def of(cls, document: Document, sheet: list[Exercise]) -> Form:
        """Render a document with blanks, which sets these exercises."""
        exercises = {str(number): _for_checking(each) for number, each in enumerate(sheet, 1)}
        return cls(html.fragment(document.numbered()), exercises)


def _for_checking(exercise: Exercise) -> Json:
    """Return what entries.js must know of an exercise. None of it gives an answer away."""
    fed = exercise.convention.feed(exercise.problem)
    rows = fed.rows.tolist() if exercise.kind == "feature" else []
    return {
        "kind": exercise.kind,
        "isTable": exercise.problem.is_boolean,
        "dimension": exercise.problem.dimension,
        "rows": sorted(exercise.problem.rows.tolist()),
        "inputs": aliases(exercise.problem.inputs),
        "points": [list(map(approximate, fed.point(row))) for row in rows],
    }


def own_page(form: Form, title: str, lang: str, student: str, fingerprint: str, file: str) -> str:
    """Return one student's page, which saves their answers as `file`.json."""
    # Only the heading differs from the class page's copy, so figures are drawn once for both.
    before, _, rest = form.markup.partition("<h1>")
    markup = f"{before}<h1>{escape(printable(title))}{rest[rest.index('</h1>') :]}"
    own = {
        "student": student,
        "fingerprint": fingerprint,
        "fileName": f"{file}.json",
        "exercises": form.exercises,
    }
    return page(title, lang, markup, {"own": own})


def page(title: str, lang: str, markup: str, embedded: Json, *more_scripts: str) -> str:
    """Wrap `markup` in a page with a sheet's scripts and style.

    The script removes the notice, since <noscript> stays hidden where a policy blocks scripts.
    """
    words = language(lang)
    shared = {
        "file": {"format": answer_files.FORMAT, "version": answer_files.VERSION},
        "limits": {
            "characters": MOST_CHARACTERS,
            "exponent": limits.EXPONENT,
            "power": limits.POWER,
        },
        "nothingWords": NOTHING_WORDS,
        "words": {
            f"{section}.{key}": entry
            for section in ("form", "class_page")
            for key, entry in words.catalogue[section].items()
        },
    }
    own_scripts = ("formulas.js", "entries.js", "sheet.js", *more_scripts)
    code = embedding.resources("reports/web", "elements.js")
    code += embedding.resources("classroom/setting", *own_scripts)
    notice = f'<p class="notice">{escape(words("form.no_script"))}</p>'
    body = (
        f'<div class="separability no-script">{notice}</div>\n{markup}'
        f"<style>\n{embedding.resources('classroom/setting', 'sheet.css')}</style>\n"
    )
    return html.page(title, lang, body + embedding.scripts(shared | embedded, code))
