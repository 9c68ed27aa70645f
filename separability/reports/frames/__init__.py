"""The frames of animations: of one neuron's corrections, and of a network's training."""

from typing import Any

SLIDE = (8.0, 4.5)  # inches
NOTE_COLOUR = "#9c3d00"


def note_above(ax: Any, text: str) -> None:
    """Write a note just above the axes, to say why they show no boundary."""
    ax.set_title(text, fontsize=10, color=NOTE_COLOUR)
