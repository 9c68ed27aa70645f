"""What a file turned out to hold, and what a format must provide."""

from collections.abc import Callable
from dataclasses import dataclass

from separability.model.convention import Convention
from separability.model.problems.points import Dataset, Points
from separability.model.problems.problem import Problem
from separability.readers.options import Options
from separability.readers.source import Source
lazy from separability.model.nonlinear.features import lifted


@dataclass(frozen=True)
class Reading:
    """`summary` says in one line how the file was read. A file with one label has a `dataset`.

    There is a problem for each class if `by_class`, and otherwise for each output.
    """

    problems: dict[str, Problem]
    summary: str
    dataset: Dataset | None = None
    by_class: bool = False

    @property
    def dimension(self) -> int:
        return next(iter(self.problems.values())).dimension

    def questions(self) -> dict[str, Problem]:
        """The problems. Those of two classes are one question, which is asked just once."""
        if self.dataset is None or len(self.problems) != 2:
            return self.problems
        name = self.dataset.classes[self.dataset.labels.default_positive()]
        return {name: self.problems[name]}

    def lifted(self, features: str, digits: int, convention: Convention) -> Reading:
        """Every problem in new features of its inputs, as that convention feeds them."""

        def lift(problem: Problem) -> Points:
            return lifted(convention.on(problem).feed(problem), features, digits)

        problems: dict[str, Problem] = {name: lift(each) for name, each in self.problems.items()}
        if (data := self.dataset) is not None:
            points = lift(data.against_rest(next(iter(data.classes), None)))
            data = Dataset(points.matrix, data.labels, points.inputs, data.lines)
            data.caveats = points.caveats
        return Reading(problems, self.summary, data, self.by_class)

    def subject(self) -> Problem | Dataset | dict[str, Problem]:
        """What a report on the whole file is about."""
        questions = self.questions()
        return next(iter(questions.values())) if len(questions) == 1 else self.dataset or questions


@dataclass(frozen=True)
class Format:
    """One kind of file."""

    recognises: Callable[[Source], bool]
    read: Callable[[Source, Options], Reading]


def counted(number: int, noun: str) -> str:
    plural = "es" if noun.endswith("s") else "s"
    return f"{number:,} {noun}{plural * (number != 1)}"
