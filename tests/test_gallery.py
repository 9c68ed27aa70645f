"""The gallery shows every kind of figure, in small pictures that one script redraws."""

from itertools import pairwise

from PIL import Image

from docs import redraw
from separability.figures.plot import FIGURES


def test_every_kind_of_figure_is_shown():
    shown = {
        value
        for entry in redraw.entries()
        for arguments in entry.commands
        for option, value in pairwise(arguments)
        if arguments[0] == "plot" and option == "--kind"
    }
    assert shown == set(FIGURES)


def test_every_picture_has_an_entry_and_is_small():
    pictures = sorted((redraw.DOCS / "gallery").glob("*.png"))
    assert pictures == sorted(entry.picture for entry in redraw.entries())
    for picture in pictures:
        assert picture.stat().st_size <= redraw.MAX_BYTES, picture.name
        with Image.open(picture) as image:
            assert image.mode == "P", picture.name
