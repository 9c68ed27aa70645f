"""One page for the whole class, on which each student finds their sheet by typing their ID.

The sheets name nobody, and are stored in an order that says nothing of the roster's. An index leads
from the hash of an ID to its sheet's place and fingerprint. Other digits of the same hash mask
those two, since a fingerprint would be a quick test of a guessed name.
"""

import json
import re
import unicodedata
import zlib
from base64 import b64encode
from collections import defaultdict
from hashlib import pbkdf2_hmac

from separability.classroom.exercise_set import ExerciseSet, digest
from separability.classroom.roster import Student, is_canvas
from separability.classroom.setting import sheet_page
from separability.classroom.setting.sheet_page import Form
from separability.locales import language
from separability.reports.document import Document
from separability.reports.writers import html

FILE_NAME = "class.html"
_ITERATIONS = 10_000  # of PBKDF2: a few milliseconds for each ID, so seconds for a large class
_TAG_DIGITS = 16  # hexadecimal; enough that no two IDs share a tag by chance
_PLACE_DIGITS = 4  # hexadecimal; enough for the largest roster

type Claim = tuple[str, str]
"""The kind of thing that a student may type, "id" or "name", and its text."""


def page(exercise_set: ExerciseSet, title: str, forms: dict[str, Form]) -> str:
    """Return the class page, given each student's form by their label."""
    texts = {label: f"{json.dumps(form.exercises)}\n{form.markup}" for label, form in forms.items()}
    places = {text: place for place, text in enumerate(sorted(set(texts.values())))}
    packed = _packed(list(places))
    salt = digest(packed)  # different for each set, and the same on every run
    claims = {student.label: _claims(student, exercise_set) for student in exercise_set.students}
    index = {}
    for spelling, label in _owners(claims).items():
        hashed = pbkdf2_hmac("sha256", spelling.encode(), salt.encode(), _ITERATIONS).hex()
        entry = f"{places[texts[label]]:0{_PLACE_DIGITS}x}{exercise_set.fingerprint(label)}"
        masked = int(entry, 16) ^ int(hashed[-len(entry) :], 16)
        index[hashed[:_TAG_DIGITS]] = f"{masked:0{len(entry)}x}"
    everyone = {
        "question": _question(exercise_set),
        "salt": salt,
        "iterations": _ITERATIONS,
        "tagDigits": _TAG_DIGITS,
        "placeDigits": _PLACE_DIGITS,
        "index": dict(sorted(index.items())),
        "packed": packed,
    }
    entrance = html.fragment(Document(title, exercise_set.lang, []))
    return sheet_page.page(title, exercise_set.lang, entrance, {"everyone": everyone}, "class.js")


def _packed(sheets: list[str]) -> str:
    """Compress the sheets. They share most of their lines, so each line is stored once."""
    split = [sheet.split("\n") for sheet in sheets]
    lines = {line: k for k, line in enumerate(sorted({line for each in split for line in each}))}
    content = {"lines": list(lines), "sheets": [[lines[line] for line in each] for each in split]}
    return b64encode(zlib.compress(json.dumps(content, separators=(",", ":")).encode())).decode()


def _known_ids(student: Student, exercise_set: ExerciseSet) -> list[str]:
    """Return a student's IDs and addresses, the likeliest to be known first.

    Canvas's own number is left out if there is another: it is short, and students never see it.
    """
    internal = "ID" if is_canvas(exercise_set.header) and len(student.codes) > 1 else None
    return [code for heading, code in student.codes.items() if heading != internal]


def _number(student: Student, lang: str) -> str:
    """Return the 007 of "Student 007", or "" if the student has a real name."""
    number = student.name.rpartition(" ")[2]
    is_numbered = student.name == language(lang)("sheet.student", number=number)
    return number if is_numbered and number.isdecimal() else ""


def _claims(student: Student, exercise_set: ExerciseSet) -> list[Claim]:
    """List what a student may type, the main thing first: their IDs, or with none their name."""
    if ids := _known_ids(student, exercise_set):
        return [("id", code) for code in ids]
    number = _number(student, exercise_set.lang)
    return [("name", student.name), *([("id", number)] if number else [])]


def _spellings(text: str) -> dict[str, str]:
    """Normalise typed text in each of three ways, as class.js does.

    Case and spaces never count. In an "id" nor do accents, punctuation and leading zeros, and in a
    "name" nor do accents, punctuation and the order of the words.
    """
    lower = unicodedata.normalize("NFKC", text).upper().lower()
    letters = unicodedata.normalize("NFKD", re.sub("['’]", "", lower))
    words = re.findall(r"[^\W_]+", "".join(c for c in letters if unicodedata.category(c)[0] != "M"))
    forms = {
        "exact": "".join(lower.split()),
        "id": re.sub(r"^0+(?=.)", "", "".join(words)),
        "name": " ".join(sorted(words)),
    }
    return {kind: f"{kind} {form}" for kind, form in forms.items()}


def _owners(claims: dict[str, list[Claim]]) -> dict[str, str]:
    """Return the label of the one student to whom each spelling leads.

    Where two could be confused, such as 007 and 7, each must be typed exactly. What is even then
    shared leads to the student whose main ID it is, or else to nobody.
    """
    spelt = [
        (label, kind, rank == 0, _spellings(text))
        for label, own in claims.items()
        for rank, (kind, text) in enumerate(own)
    ]
    sharers, main_sharers = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    for label, _, is_main, spellings in spelt:
        for spelling in spellings.values():
            sharers[spelling].add(label)
            if is_main:
                main_sharers[spelling].add(label)
    owners = {}
    for label, kind, _, spellings in spelt:
        loose, exact = spellings[kind], spellings["exact"]
        if sharers[loose] == {label}:
            owners[loose] = label
        elif (main_sharers[exact] or sharers[exact]) == {label}:
            owners[exact] = label
    return owners


def _question(exercise_set: ExerciseSet) -> str:
    """Ask for just those things by which this roster knows its students."""
    words, wanted = language(exercise_set.lang), set()
    for student in exercise_set.students:
        kinds = {"address" if "@" in code else "id" for code in _known_ids(student, exercise_set)}
        wanted |= kinds or {"number" if _number(student, exercise_set.lang) else "name"}
    listed: list[str] = [kind for kind in ("id", "address", "number", "name") if kind in wanted]
    if len(listed) > 1 and listed[-1] == "name":
        listed[-1] = "name_otherwise"
    things = words("class_page.or").join(words(f"class_page.{kind}") for kind in listed)
    return words("class_page.question", things=things)
