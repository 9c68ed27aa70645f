"""The small file of answers that a sheet's web page saves."""

import json
from datetime import UTC, datetime

from separability.classroom.exercise_set import ExerciseSet
from separability.classroom.kinds.answers import Line
from separability.classroom.submission import Submission
from separability.locales import language

FORMAT = "separability-answers"
VERSION = 1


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
