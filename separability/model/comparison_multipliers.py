"""A Farkas certificate that no linear machine exists, keyed by row and rival class."""

from collections.abc import Iterator, Mapping, Sequence

from separability.model.proof import LazyMultipliers, Proof

type Comparison = tuple[int, str]  # a row, and a rival class that its own class must outscore


class LazyComparisons(Mapping[Comparison, int]):
    """`LazyMultipliers` with a comparison in the place of each row."""

    def __init__(self, rows: Mapping[Comparison, int], multipliers: LazyMultipliers) -> None:
        self._rows, self._multipliers = rows, multipliers

    @property
    def fixed(self) -> Sequence[int]:
        """Each comparison's fixed multiplier, or 0 if it is solved for. Empty if none is fixed."""
        fixed, places = self._multipliers.fixed, self._multipliers.places
        return [fixed[places[row]] for row in self._rows.values()] if fixed else ()

    def __getitem__(self, comparison: Comparison) -> int:
        return self._multipliers[self._rows[comparison]]

    def __contains__(self, comparison: object) -> bool:
        return comparison in self._rows

    def __iter__(self) -> Iterator[Comparison]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __repr__(self) -> str:
        return f"<long multipliers for {len(self):,} comparisons>"


def by_comparison(proof: Proof, rows: Mapping[Comparison, int]) -> Mapping[Comparison, int]:
    """The multipliers of these `rows` of a proof, each by its comparison. Lazy ones stay lazy."""
    if isinstance(proof.multipliers, LazyMultipliers):
        return LazyComparisons(rows, proof.multipliers)
    return {comparison: proof.multipliers[row] for comparison, row in rows.items()}
