"""Where a problem differs from the file that it came from. Every answer about it says so."""

from dataclasses import dataclass, replace

from separability.support.errors import listed


@dataclass(frozen=True)
class Caveats:
    """The ways in which a problem differs from its source.

    `left_out` of the file's `rows` were dropped for having no value in one of `columns`. An
    `inverted` output is the complement of the function that it is named for. In features, values of
    functions such as exp were rounded to so many significant `digits`.
    """

    left_out: int = 0
    rows: int = 0
    columns: tuple[str, ...] = ()
    inverted: bool = False
    digits: int = 0

    def rounded_to(self, digits: int) -> Caveats:
        """These caveats after a further rounding. The coarsest one is what counts."""
        return replace(self, digits=min(digits, self.digits or digits))

    def __bool__(self) -> bool:
        return bool(self.left_out or self.inverted or self.digits)

    def __str__(self) -> str:
        """The caveats as a phrase to follow a verdict."""
        loss = (
            f" on {self.rows - self.left_out:,} of {self.rows:,} rows"
            f" ({self.left_out:,} left out, with no value in {listed(self.columns, 3)})"
        )
        rounded = f" (features rounded to {self.digits} digits)" * bool(self.digits)
        return loss * bool(self.left_out) + " (the output is inverted)" * self.inverted + rounded


NO_CAVEATS = Caveats()
