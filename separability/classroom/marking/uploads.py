"""Who uploaded a file, going by the name that Moodle or Canvas gave it."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum

from separability.classroom.exercise_set import ExerciseSet
from separability.classroom.roster import is_canvas, normalised

_MOODLE = re.compile(r"(?P<name>.+?)_(?P<user>[0-9]+)_(?P<plugin>assignsubmission(?:_[a-z]+)?_?)")
_CANVAS = re.compile(r"(?P<name>[^_]+)_(?:late_|LATE_)?(?P<user>[1-9][0-9]*)_[1-9][0-9]*_")
_APOSTROPHES = re.compile("['’ʼ`´]")


class Match(IntEnum):
    """How an account was matched to students of the roster, the surest way first."""

    ID = 0
    NAME = 1
    SIMILAR_NAME = 2
    NONE = 3


@dataclass(frozen=True)
class Account:
    """An uploader, as a course system knows them.

    `prefix` starts the name of a file that the system's bulk upload returns to them. `candidates`
    are the labels of the students whom they may be.
    """

    system: str
    user: str
    name: str
    prefix: str = field(compare=False)
    match: Match = field(compare=False)
    candidates: frozenset[str] = field(compare=False)


class AccountIndex:
    """Reads the account from a file's path, and matches it to the roster."""

    def __init__(self, exercise_set: ExerciseSet) -> None:
        self._by_canvas_id: dict[str, set[str]] = defaultdict(set)
        self._by_spelling: dict[str, set[str]] = defaultdict(set)
        self._by_short_spelling: dict[str, set[str]] = defaultdict(set)
        self._main_words: dict[str, set[str]] = {}
        has_canvas_ids = is_canvas(exercise_set.header)
        for student in exercise_set.students:
            label, words = student.label, _words(student.name)
            self._main_words[label] = set(_without_initials(words))
            for spelling in _spellings(words) | {"".join(_words(label))}:
                self._by_spelling[spelling].add(label)
            for spelling in _spellings(_without_initials(words)):
                self._by_short_spelling[spelling].add(label)
            for heading, code in student.codes.items():
                if has_canvas_ids and normalised(heading) == "id":
                    self._by_canvas_id[code].add(label)

    def account_of(self, path: str) -> Account | None:
        """Return the account that a path names, if any.

        The outermost name counts, because students choose the names inside their own zips.
        """
        for part in re.split(r"[/\\]", path):
            if found := _MOODLE.match(part):
                name, user = found["name"].replace("_", " "), found["user"]
                prefix = f"{name}_{user}_{found['plugin']}/"
                return Account("Moodle", user, name, prefix, *self._matching(name))
            if found := _CANVAS.match(part):
                name, user = found["name"], found["user"]
                match, candidates = self._matching(name, user)
                if candidates or "." in part:  # a folder such as week_3_2027_all is nobody's
                    return Account("Canvas", user, name, found[0], match, candidates)
        return None

    def _matching(self, name: str, canvas_id: str = "") -> tuple[Match, frozenset[str]]:
        """Return the surest match that an account has, and the students who match so."""
        words = _words(name)
        if labels := self._by_canvas_id.get(canvas_id):
            return Match.ID, frozenset(labels)
        if labels := self._by_spelling.get("".join(words)):
            return Match.NAME, frozenset(labels)
        main = set(_without_initials(words))
        labels = self._by_short_spelling.get("".join(words), set()) | {
            label
            for label, known in self._main_words.items()
            if (main <= known or known <= main) and len(main & known) > 1
        }
        return Match.SIMILAR_NAME if labels else Match.NONE, frozenset(labels)


def owners(held: Mapping[Account, set[str]], with_answers: set[str]) -> dict[Account, str]:
    """Return the student behind each account, leaving out the accounts that stay in doubt.

    `held` has the students whose answers each account uploaded, and `with_answers` those who have
    answers in any file. Surer matches go first, and namesakes are told apart by elimination.
    """
    found: dict[Account, str] = {}
    for match in Match:
        while True:
            taken, claims = set(found.values()), defaultdict(list)
            for account, labels in held.items():
                if account not in found and _match_left(account, taken) is match:
                    possible = _possible_owners(account, labels, with_answers, taken)
                    if len(possible) == 1:
                        claims[possible.pop()].append(account)
            settled = {
                account: label
                for label, accounts in claims.items()
                for account in _rightful(label, accounts, held)
            }
            if not settled:
                break
            found |= settled
    return found


def _match_left(account: Account, taken: set[str]) -> Match:
    """Return an account's match. A similar name is none once its students have other accounts."""
    is_spent = account.match is Match.SIMILAR_NAME and account.candidates <= taken
    return Match.NONE if is_spent else account.match


def _possible_owners(
    account: Account, held: set[str], with_answers: set[str], taken: set[str]
) -> set[str]:
    """Return whose an account may be. The answers that it holds settle what its name does not."""
    if _match_left(account, taken) is Match.NONE:
        return held - taken
    free = set(account.candidates) - taken
    if account.match is Match.SIMILAR_NAME:  # too weak to outweigh answers that came another way
        return held & free or free - with_answers
    return held & free or free


def _rightful(
    label: str, claimants: list[Account], held: Mapping[Account, set[str]]
) -> list[Account]:
    """Return which of the accounts that could be a student's are theirs."""
    if len(claimants) == 1:
        return claimants
    # A student has two accounts when late work has an assignment of its own.
    if all(each.match <= Match.NAME and each.candidates == {label} for each in claimants):
        return [each for each in claimants if label in held[each]]
    with_no_other = [each for each in claimants if held[each] == {label}]
    return with_no_other if len(with_no_other) == 1 else []


def _words(name: str) -> list[str]:
    """Return a name's normalised words. Moodle strips apostrophes."""
    return normalised(_APOSTROPHES.sub("", name)).split()


def _without_initials(words: list[str]) -> list[str]:
    """Drop a name's initials, unless it needs them, as `Student A` does."""
    longer = [word for word in words if len(word) > 1]
    return longer if len(longer) > 1 else words


def _spellings(words: list[str]) -> set[str]:
    """Return a name without spaces, starting at each word, since the surnames may come first."""
    return {"".join(words[k:] + words[:k]) for k in range(len(words))}
