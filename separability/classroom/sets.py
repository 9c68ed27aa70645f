"""A set of exercises, and the versioned file that records it."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from separability.classroom.exercise import Exercise
from separability.classroom.kinds import KINDS
from separability.locales import language
from separability.model.convention import Convention
from separability.model.table import TruthTable
from separability.readers.stored import read_stored
from separability.support.errors import InputError

FORMAT, VERSION = "separability-exercises", 1
FILE_NAME = "set.json"


@dataclass(frozen=True)
class ExerciseSet:
    """Each student's exercises. They are stored whole, so marking never has to draw them again."""

    seed: int
    lang: str
    sheets: dict[str, list[Exercise]]

    def to_json(self) -> bytes:
        sheets = {name: [each.to_json() for each in sheet] for name, sheet in self.sheets.items()}
        fields = {"seed": str(self.seed), "lang": self.lang, "sheets": sheets}
        return json.dumps({"format": FORMAT, "version": VERSION, **fields}, indent=1).encode()

    @classmethod
    def load(cls, path: "str | os.PathLike[str]") -> "ExerciseSet":
        """From its file, or from the folder that holds it."""
        file = Path(path, FILE_NAME) if Path(path).is_dir() else Path(path)
        stored = read_stored(file, FORMAT, VERSION)
        try:
            sheets = {name: list(map(_from_json, s)) for name, s in stored["sheets"].items()}
            if len({len(sheet) for sheet in sheets.values()}) != 1:
                raise ValueError("the sheets differ in length")
            return cls(int(stored["seed"]), language(stored["lang"]).code, sheets)
        except (AttributeError, KeyError, TypeError, ValueError, OverflowError) as error:
            raise InputError(
                f"{file} is damaged ({error}); write it again with the same roster and seed"
            ) from None


def _from_json(fields: dict[str, Any]) -> Exercise:
    convention = Convention(fields["tie"], bool(fields["bias"]), bool(fields["bipolar"]))
    table = TruthTable(str(fields["table"]))
    if not table.is_full or not 2 <= table.dimension <= 4:
        raise ValueError("an exercise is of no known kind")
    return KINDS[fields["kind"]].from_json(table, convention, fields)
