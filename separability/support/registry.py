"""The list of one kind of thing that can be added: questions, rules, figures or exercises."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from separability.support.errors import InputError, quoted


class Entry[T](NamedTuple):
    """A function that gives the thing, and the thing's line in the command's help."""

    load: Callable[[], T]
    help: str


class Registry[T](Mapping[str, T]):
    """Things by name. Each is loaded only when it is wanted, so the command starts quickly."""

    def __init__(self, what: str, entries: dict[str, Entry[T]]) -> None:
        self._what, self.entries = what, entries

    def __getitem__(self, name: str) -> T:
        if not isinstance(name, str) or name not in self.entries:
            raise InputError(f"there is no {self._what} {quoted(name)}; use {', '.join(self)}")
        return self.entries[name].load()

    def __contains__(self, name: object) -> bool:
        return name in self.entries

    def __iter__(self) -> Iterator[str]:
        return iter(self.entries)

    def __len__(self) -> int:
        return len(self.entries)
