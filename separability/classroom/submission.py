"""What one file says of one student."""

from dataclasses import dataclass, field

from separability.classroom.kinds.answers import Lines


@dataclass
class Submission:
    """`lines` are by exercise, from 1. Only an answer file says when it was `saved`."""

    student: str
    source: str
    version: str = ""
    saved: str = ""
    is_teachers: bool = False  # from a spreadsheet that the teacher named
    lines: dict[int, Lines] = field(default_factory=dict)

    @property
    def is_saved_sheet(self) -> bool:
        return bool(self.saved)

    @property
    def has_inequalities(self) -> bool:
        return any(
            "inequality" in each.cells for own in self.lines.values() for each in own.values()
        )
