"""A set of exercises, and the versioned file that records it."""

import json
import os
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from separability.classroom.assignment import Assignment
from separability.classroom.kinds import KINDS, problems
from separability.classroom.kinds.exercise import Exercise
from separability.classroom.roster import Student
from separability.locales import language
from separability.model.convention import Convention
from separability.readers.stored import read_stored
from separability.support.errors import InputError

FORMAT = "separability-exercises"
VERSION = 2
FILE_NAME = "set.json"


@dataclass(frozen=True)
class ExerciseSet:
    """Each student's exercises. They are stored whole, so marking never has to draw them again.

    `sheets` are by the students' labels. `header` is that of the roster. `recipe` stands for the
    settings with which the sheets were drawn. In an exam, each sheet is one of the `versions`.
    """

    seed: int
    lang: str
    sheets: dict[str, list[Exercise]]
    students: list[Student]
    assignment: Assignment
    header: tuple[str, ...] = ()
    recipe: str = ""
    versions: dict[str, list[Exercise]] = field(default_factory=dict)

    def version_of(self, label: str) -> str:
        """Return the letter of a student's exam version, or "". Versions are dealt in turn."""
        letters = list(self.versions)
        return letters[self._places[label] % len(letters)] if letters else ""

    @cached_property
    def _places(self) -> dict[str, int]:
        return {label: place for place, label in enumerate(self.sheets)}

    def fingerprint(self, label: str) -> str:
        """Return the hash by which an answer file is matched to this student's sheet."""
        return digest([label, _as_json(self.sheets[label])])

    def to_json(self) -> bytes:
        """Return the content of the set's file."""
        fields = {
            "format": FORMAT,
            "version": VERSION,
            "seed": str(self.seed),
            "lang": self.lang,
            "recipe": self.recipe,
            "assignment": self.assignment.to_json(),
            "header": self.header,
            "students": [vars(student) for student in self.students],
            "sheets": {label: _as_json(sheet) for label, sheet in self.sheets.items()},
            "versions": {letter: _as_json(sheet) for letter, sheet in self.versions.items()},
        }
        return json.dumps(fields, indent=1).encode()

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> ExerciseSet:
        """Read a set from its file, or from the folder that holds it."""
        file = Path(path, FILE_NAME) if Path(path).is_dir() else Path(path)
        stored = read_stored(file, FORMAT, VERSION)
        try:
            return cls._of(_from_version_1(stored) if stored["version"] == 1 else stored)
        except (
            AttributeError,
            KeyError,
            TypeError,
            ValueError,
            OverflowError,
            StopIteration,
        ) as error:
            raise InputError(
                f"{file} is damaged ({error}); write it again with the same roster and seed"
            ) from None

    @classmethod
    def _of(cls, stored: dict[str, Any]) -> ExerciseSet:
        """Build a set from stored fields in the current format, and check that they agree."""
        sheets, versions = (
            {name: list(map(_from_json, sheet)) for name, sheet in stored[key].items()}
            for key in ("sheets", "versions")
        )
        students = [
            Student(s["name"], dict(s["codes"]), tuple(s["cells"]), s["first_label"])
            for s in stored["students"]
        ]
        assignment = Assignment.from_json(stored["assignment"])
        if {len(sheet) for sheet in sheets.values()} != {len(assignment.points)}:
            raise ValueError("the sheets differ in length")
        if [student.label for student in students] != list(sheets):
            raise ValueError("a student has no sheet")
        seed = int(stored["seed"])
        lang = language(stored["lang"]).code
        header = tuple(stored["header"])
        return cls(
            seed, lang, sheets, students, assignment, header, str(stored["recipe"]), versions
        )


def digest(value: object) -> str:
    """Return a short hash of a value's JSON, which is the same on every run."""
    return sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:20]


def _from_version_1(stored: dict[str, Any]) -> dict[str, Any]:
    """Upgrade the fields of a version 1 file.

    It knew students by name alone, and each exercise was worth 1.
    """
    assignment = Assignment.usual(len(next(iter(stored["sheets"].values()))))
    students = [vars(Student(name)) for name in stored["sheets"]]
    added = {"students": students, "header": [], "recipe": "", "versions": {}}
    return stored | added | {"assignment": assignment.to_json()}


def _as_json(sheet: list[Exercise]) -> list[dict[str, Any]]:
    return [exercise.to_json() for exercise in sheet]


def _from_json(fields: dict[str, Any]) -> Exercise:
    """Rebuild one exercise, of any kind, from its stored fields."""
    convention = Convention(fields["tie"], bool(fields["bias"]), bool(fields["bipolar"]))
    problem = problems.as_exercise_problem(problems.from_json(fields))
    return KINDS[fields["kind"]].from_json(problem, convention, fields)
