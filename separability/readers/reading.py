"""What a file turned out to hold, and what a format must provide."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from separability.model.convention import Convention
from separability.model.nonlinear.feature_maps import FeatureMap
from separability.model.problems.points import Dataset
from separability.model.problems.problem import Problem
from separability.model.problems.recoded import Lifted, LiftedDataset
from separability.readers.responses import Counts, Family
from separability.readers.source import Source
from separability.support.errors import InputError, quoted

type Columns = Sequence[str | int]


@dataclass(frozen=True)
class Options:
    """What a caller may say about how to read a file.

    A column is given by name, by a 0-based int, or by its 1-based number as text. A Poisson
    `family`, or a column of `trials`, makes the label a column of counts, for `separation` alone.
    """

    label: str | int | None = None
    positive: object = None
    columns: Columns = ()
    ignore: Columns = ()
    categorical: Columns = ()
    header: bool | None = None
    decimal: str | None = None
    sheet: str | None = None
    skip_incomplete: bool = False
    match_case: bool | None = None
    unlisted: str | None = None
    family: Family | None = None
    trials: str | None = None

    @property
    def has_counts(self) -> bool:
        return self.family == "poisson" or self.trials is not None

    @classmethod
    def of(cls, **given: Any) -> Options:
        """Check a caller's keywords and make options of them. One column may stand for a list."""
        known = [field.name for field in fields(cls) if field.name not in ("family", "trials")]
        if unknown := [name for name in given if name not in known]:
            raise InputError(f"there is no option {quoted(unknown[0])}; use {', '.join(known)}")
        for name in given.keys() & {"columns", "ignore", "categorical"}:
            value = () if given[name] is None else given[name]
            given[name] = [value] if isinstance(value, str | int) else list(value)
        if given.get("decimal") not in (None, ".", ","):
            raise InputError("the decimal mark must be '.' or ','")
        if given.get("unlisted") not in (None, "0", "x"):
            raise InputError("unlisted rows are '0', or 'x' for don't-cares")
        return cls(**given)


@dataclass(frozen=True)
class Reading:
    """The result of reading a file: a problem for each class if `by_class`, or for each output.

    `summary` says in one line how the file was read. A file with one label has a `dataset`.
    If that label holds `counts`, there are no problems, and the data set has just the inputs.
    """

    problems: dict[str, Problem]
    summary: str
    dataset: Dataset | None = None
    by_class: bool = False
    counts: Counts | None = None

    @property
    def is_one_regression(self) -> bool:
        """Whether separation is a question about the whole file: of counts, or several classes."""
        return self.counts is not None or (self.by_class and len(self.problems) > 2)

    @property
    def dimension(self) -> int:
        return next(iter(self.problems.values())).dimension

    def questions(self) -> dict[str, Problem]:
        """The problems that need solving. Two classes mirror each other, so they give only one."""
        if self.dataset is None or len(self.problems) != 2:
            return self.problems
        name = self.dataset.classes[self.dataset.labels.default_positive()]
        return {name: self.problems[name]}

    def fed(self, convention: Convention) -> Reading:
        """The reading with its inputs coded as that convention feeds them."""
        problems = {name: convention.on(each).feed(each) for name, each in self.problems.items()}
        return replace(self, problems=problems)

    def lifted(self, feature_map: FeatureMap, convention: Convention) -> Reading:
        """Every problem in new features of its inputs, as that convention feeds them."""

        def lift(problem: Problem) -> Lifted:
            return feature_map(convention.on(problem).feed(problem))

        old = self.dataset
        data = old and LiftedDataset(old, lift(old.against_rest(next(iter(old.classes), None))))
        problems: dict[str, Problem] = {name: lift(each) for name, each in self.problems.items()}
        return replace(self, problems=problems, dataset=data)

    def subject(self) -> Problem | Dataset | dict[str, Problem]:
        """What a report on the whole file is about."""
        questions = self.questions()
        return next(iter(questions.values())) if len(questions) == 1 else self.dataset or questions


@dataclass(frozen=True)
class Format:
    """A file format: a test that recognises its files, and the function that reads them."""

    recognises: Callable[[Source], bool]
    read: Callable[[Source, Options], Reading]


def counted(number: int, noun: str) -> str:
    """A number with its English noun, as in `1 row` or `3 classes`."""
    plural = "es" if noun.endswith("s") else "s"
    return f"{number:,} {noun}{plural * (number != 1)}"
