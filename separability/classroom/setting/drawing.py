"""Drawing whole sheets: no exercise gives away another, and an exam's versions are alike."""

from collections.abc import Sequence
from itertools import combinations
from random import Random
from string import ascii_uppercase

from separability.classroom.kinds import KINDS
from separability.classroom.kinds.exercise import Exercise, ExerciseSpec
from separability.support.errors import InputError

# Two inputs have just two tables that are not separable, so the search must be able to give up.
_SHEET_ATTEMPTS = 30
_VERSION_ATTEMPTS = 200
_COMPLEMENT = str.maketrans("01", "10")


def first_draw(rng: Random, specs: Sequence[ExerciseSpec]) -> list[Exercise]:
    """Draw one exercise for each spec, without checking whether one gives away another."""
    return [_draw_exercise(rng, number, each) for number, each in enumerate(specs, 1)]


def _draw_exercise(rng: Random, number: int, spec: ExerciseSpec) -> Exercise:
    """Draw one exercise, adding its `number` to any error."""
    try:
        return KINDS[spec.kind].draw(rng, spec)
    except InputError as error:
        raise InputError(f"exercise {number}: {error}") from None


def sheet(rng: Random, specs: Sequence[ExerciseSpec]) -> list[Exercise]:
    """Draw a sheet, and draw again while one exercise gives away another, up to a limit."""
    candidates = [first_draw(rng, specs)]
    while _giveaways(candidates[-1], specs) and len(candidates) < _SHEET_ATTEMPTS:
        candidates.append(first_draw(rng, specs))
    return min(candidates, key=lambda each: _giveaways(each, specs))


def _giveaways(sheet: list[Exercise], specs: Sequence[ExerciseSpec]) -> int:
    """Score how much a sheet's exercises give each other away.

    A table that comes twice counts 2, and one beside its complement 1.
    """
    tables = [
        (str(exercise.problem), spec.problem is None and spec.network is None)
        for exercise, spec in zip(sheet, specs, strict=False)
        if exercise.problem.is_boolean
    ]
    return sum(
        2 * (a == b) + (a == b.translate(_COMPLEMENT))
        for (a, a_is_drawn), (b, b_is_drawn) in combinations(tables, 2)
        if a_is_drawn or b_is_drawn
    )


def versions(rng: Random, specs: Sequence[ExerciseSpec], count: int) -> dict[str, list[Exercise]]:
    """Draw `count` versions of an exam that are equally difficult, by their letters."""
    sheets = [sheet(rng, specs)]
    while len(sheets) < count:
        new: list[Exercise] = []
        for earlier in zip(*sheets, strict=True):
            new.append(_equally_difficult(rng, specs, new, earlier))
        sheets.append(new)
    return dict(zip(ascii_uppercase, sheets, strict=False))


def _equally_difficult(
    rng: Random, specs: Sequence[ExerciseSpec], so_far: list[Exercise], earlier: Sequence[Exercise]
) -> Exercise:
    """Draw a new version's next exercise, as difficult as that of the `earlier` versions.

    If it can be, it is new and gives away none of those drawn `so_far`.
    """
    spec = specs[len(so_far)]

    def faults(exercise: Exercise) -> tuple[int, bool, bool]:
        added = _giveaways([*so_far, exercise], specs) - _giveaways(so_far, specs)
        is_reused = spec.problem is None and any(exercise.problem == e.problem for e in earlier)
        return added, exercise in earlier, is_reused

    best = earlier[0]
    for _ in range(_VERSION_ATTEMPTS):
        found = _draw_exercise(rng, len(so_far) + 1, spec)
        if found.difficulty == best.difficulty:
            best = min(best, found, key=faults)
        if not any(faults(best)):
            break
    return best
