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
    """Each student's exercises, stored whole so that marking never has to draw them again.

    Parameters
    ----------
    seed : int
        The seed with which the sheets were drawn.
    lang : str
        The language of the sheets.
    sheets : dict of str to list of Exercise
        The exercises by each student's label: their name, and their ID if they have one.
    students : list of Student
        The students, in the order of the sheets.
    assignment : Assignment
        The wording, points and partial credit.
    header : tuple of str
        The header of the roster.
    recipe : str
        A hash of the settings with which the sheets were drawn.
    versions : dict of str to list of Exercise
        An exam's versions, by letter. Each sheet is then one of them.

    Examples
    --------
    >>> import separability as sep
    >>> exam = sep.exercises(3, kinds=["inequalities"], versions=2)
    >>> [exam.version_of(label) for label in exam.sheets]
    ['A', 'B', 'A']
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
        """Find a student's exam version. Versions are dealt in turn.

        Parameters
        ----------
        label : str
            The student's key in `sheets`.

        Returns
        -------
        str
            The version's letter, or "" if the set is not an exam.
        """
        letters = list(self.versions)
        return letters[self._places[label] % len(letters)] if letters else ""

    @cached_property
    def _places(self) -> dict[str, int]:
        return {label: place for place, label in enumerate(self.sheets)}

    def fingerprint(self, label: str) -> str:
        """Compute the hash by which an answer file is matched to a student's sheet.

        Parameters
        ----------
        label : str
            The student's key in `sheets`.

        Returns
        -------
        str
            The hash, in hexadecimal.
        """
        return digest([label, _as_json(self.sheets[label])])

    def to_json(self) -> bytes:
        """Serialise the set.

        Returns
        -------
        bytes
            The content of set.json.
        """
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
        """Read a set that `exercises` wrote.

        Parameters
        ----------
        path : str or path-like
            The set's file, or the folder that holds it.

        Returns
        -------
        ExerciseSet
            The stored set.

        Raises
        ------
        InputError
            If the file is missing or damaged.
        """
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
