"""The list of one kind of thing that can be added: questions, rules, figures or exercises."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import NamedTuple

from separability.support.errors import InputError, quoted


class Entry(NamedTuple):
    """The `module` that defines it as `RECORD`, and its line in the command's help."""

    module: str
    help: str


class Registry[T](Mapping[str, T]):
    """A module is loaded only when its record is wanted, so the command starts quickly."""

    def __init__(self, what: str, package: str, entries: dict[str, Entry]) -> None:
        self._what, self._package, self.entries = what, package, entries

    def __getitem__(self, name: str) -> T:
        if not isinstance(name, str) or name not in self.entries:
            raise InputError(f"there is no {self._what} {quoted(name)}; use {', '.join(self)}")
        record: T = import_module(f"{self._package}.{self.entries[name].module}").RECORD
        return record

    def __contains__(self, name: object) -> bool:
        return name in self.entries

    def __iter__(self) -> Iterator[str]:
        return iter(self.entries)

    def __len__(self) -> int:
        return len(self.entries)
