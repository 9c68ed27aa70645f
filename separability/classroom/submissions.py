"""What one file says of one student."""

from dataclasses import dataclass, field

from separability.classroom.lines import Lines


@dataclass
class Submission:
    """`lines` are by exercise, from 1. Only an answer file says when it was `saved`."""

    student: str
    source: str
    version: str = ""
    saved: str | None = None
    lines: dict[int, Lines] = field(default_factory=dict)
