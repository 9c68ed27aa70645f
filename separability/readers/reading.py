"""What a file turned out to hold."""

from dataclasses import dataclass

from separability.model.points import Dataset
from separability.model.table import Problem


@dataclass(frozen=True)
class Reading:
    """`summary` says in one line how the file was read. Files of classes have a `dataset`."""

    problems: dict[str, Problem]
    summary: str
    dataset: Dataset | None = None

    @property
    def is_two_class(self) -> bool:
        """Whether the two problems are one question, asked both ways."""
        return self.dataset is not None and len(self.problems) == 2

    def questions(self) -> dict[str, Problem]:
        """The problems, with a two-class question asked just once."""
        if self.dataset is None or not self.is_two_class:
            return self.problems
        name = self.dataset.classes[self.dataset.labels.default_positive()]
        return {name: self.problems[name]}

    def subject(self) -> Problem | Dataset | dict[str, Problem]:
        """What a report on the whole file is about."""
        questions = self.questions()
        return next(iter(questions.values())) if len(questions) == 1 else self.dataset or questions


def counted(number: int, noun: str) -> str:
    plural = "es" if noun.endswith("s") else "s"
    return f"{number:,} {noun}{plural * (number != 1)}"
