"""A submission: the answers that one file gives for one student."""

from dataclasses import dataclass, field

from separability.classroom.kinds.answers import Lines


@dataclass
class Submission:
    """One student's answers from one file.

    `lines` are by exercise, from 1. Only an answer file says when it was `saved`.
    """

    student: str
    source: str
    version: str = ""
    saved: str = ""
    is_from_teacher: bool = False  # from a spreadsheet that the teacher named
    lines: dict[int, Lines] = field(default_factory=dict)

    @property
    def is_saved_sheet(self) -> bool:
        """Whether it is an answer file that a web page saved, and not a spreadsheet."""
        return bool(self.saved)

    @property
    def line_count(self) -> int:
        return sum(map(len, self.lines.values()))

    @property
    def has_inequalities(self) -> bool:
        return any(
            "inequality" in each.cells for own in self.lines.values() for each in own.values()
        )
