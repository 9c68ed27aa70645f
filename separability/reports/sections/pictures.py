"""Figures by name, so that a report in plain text never loads matplotlib."""

from importlib import import_module

from separability.reports.document import Figure
from separability.reports.voice import Voice


def figure(say: Voice, caption: str, drawing: str, *subjects: object) -> Figure:
    def draw() -> object:
        return getattr(import_module("separability.figures.gallery"), drawing)(
            *subjects, say.language
        )

    return Figure(draw, say(f"caption.{caption}"))
