"""Drawing whole sheets: no exercise gives away another, and an exam's versions are alike."""

from collections.abc import Sequence
from itertools import combinations
from random import Random
from string import ascii_uppercase

from separability.classroom.kinds import KINDS
from separability.classroom.kinds.exercise import Exercise, Wishes
from separability.support.errors import InputError

# Two inputs have just two tables that are not separable, so some wishes cannot be met.
_SHEETS, _LIKENESSES = 30, 200
_COMPLEMENT = str.maketrans("01", "10")


def first_draw(rng: Random, wishes: Sequence[Wishes]) -> list[Exercise]:
    return [_drawn(rng, number, each) for number, each in enumerate(wishes, 1)]


def _drawn(rng: Random, number: int, wishes: Wishes) -> Exercise:
    try:
        return KINDS[wishes.kind].draw(rng, wishes)
    except InputError as error:
        raise InputError(f"exercise {number}: {error}") from None


def sheet(rng: Random, wishes: Sequence[Wishes]) -> list[Exercise]:
    drawn = [first_draw(rng, wishes)]
    while _giveaways(drawn[-1], wishes) and len(drawn) < _SHEETS:
        drawn.append(first_draw(rng, wishes))
    return min(drawn, key=lambda each: _giveaways(each, wishes))


def _giveaways(sheet: list[Exercise], wishes: Sequence[Wishes]) -> int:
    """A table that comes twice counts double, and beside its complement once."""
    tables = [
        (str(exercise.problem), wished.problem is None and wished.network is None)
        for exercise, wished in zip(sheet, wishes, strict=False)
        if exercise.problem.is_boolean
    ]
    return sum(
        2 * (a == b) + (a == b.translate(_COMPLEMENT))
        for (a, a_is_drawn), (b, b_is_drawn) in combinations(tables, 2)
        if a_is_drawn or b_is_drawn
    )


def versions(rng: Random, wishes: Sequence[Wishes], count: int) -> dict[str, list[Exercise]]:
    sheets = [sheet(rng, wishes)]
    while len(sheets) < count:
        new: list[Exercise] = []
        for earlier in zip(*sheets, strict=True):
            new.append(_alike(rng, wishes, new, earlier))
        sheets.append(new)
    return dict(zip(ascii_uppercase, sheets, strict=False))


def _alike(
    rng: Random, wishes: Sequence[Wishes], so_far: list[Exercise], earlier: Sequence[Exercise]
) -> Exercise:
    """As difficult as that of the first version; and if it can be, new and no giveaway."""
    wished = wishes[len(so_far)]

    def faults(exercise: Exercise) -> tuple[int, bool, bool]:
        added = _giveaways([*so_far, exercise], wishes) - _giveaways(so_far, wishes)
        is_reused = wished.problem is None and any(exercise.problem == e.problem for e in earlier)
        return added, exercise in earlier, is_reused

    best = earlier[0]
    for _ in range(_LIKENESSES):
        found = _drawn(rng, len(so_far) + 1, wished)
        if found.difficulty == best.difficulty:
            best = min(best, found, key=faults)
        if not any(faults(best)):
            break
    return best
