"""The sentences of reports and figures: a folder of TOML catalogues for each language.

In a sentence, {name} is a value and $...$ is mathematics. A pair is the singular and the plural for
{count}.
"""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from separability.support.errors import InputError, quoted

LANGUAGES = ("en", "es")


@dataclass(frozen=True)
class Language:
    """One language's catalogue. Call it with a key and values to get the finished sentence."""

    code: str
    catalogue: dict[str, Any]

    def template(self, key: str, count: object = None) -> str:
        """The unfilled sentence for a key of the form `section.name`.

        An entry that is a pair has a form for a `count` of one, and a form for the rest.
        """
        section, name = key.split(".")
        entry = self.catalogue[section][name]
        return str(entry if isinstance(entry, str) else entry[count != 1])

    def integer(self, value: int) -> str:
        """Write an integer with this language's thousands separator."""
        return f"{value:,}".replace(",", self.template("format.thousands"))

    def __call__(self, key: str, **values: object) -> str:
        shown = {k: self.integer(v) if type(v) is int else v for k, v in values.items()}
        return self.template(key, values.get("count")).format(**shown)


def language(code: str) -> Language:
    """The language with this code, whose catalogue is loaded only once."""
    if not isinstance(code, str) or code not in LANGUAGES:
        raise InputError(f"there is no language {quoted(code)}; use {' or '.join(LANGUAGES)}")
    return _loaded(code)


@cache
def _loaded(code: str) -> Language:
    texts = sorted(file.read_text("utf-8") for file in (files(__name__) / code).iterdir())
    return Language(code, tomllib.loads("".join(texts)))
