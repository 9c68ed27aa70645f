"""Names in scripts that matplotlib's own font lacks."""

import warnings

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager
from matplotlib.figure import Figure

import separability as sep
from separability.figures import fonts
from separability.figures.picture import render

NAME = "甘さ"
POINTS = sep.Points([[0, 0], [1, 2]], [0, 1], inputs=[NAME, "b"])


@pytest.fixture
def installed(monkeypatch):
    """The system's font files, as a list that starts empty."""
    paths, manager = [], font_manager.fontManager
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: paths)
    own = [entry for entry in manager.ttflist if entry.name.startswith(("DejaVu", "Last Resort"))]
    monkeypatch.setattr(manager, "ttflist", own)
    caches = fonts._installed, fonts._covering
    for cached in caches:
        cached.cache_clear()
    yield paths
    for cached in caches:
        cached.cache_clear()


@pytest.fixture(scope="module")
def font(tmp_path_factory):
    """A font in which each character of the name is a triangle."""
    pen, builder = TTGlyphPen(None), FontBuilder(1000)
    pen.moveTo((0, 0)), pen.lineTo((400, 800)), pen.lineTo((800, 0)), pen.closePath()
    glyphs = dict.fromkeys([".notdef", "triangle"], pen.glyph())
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(dict.fromkeys(map(ord, NAME), "triangle"))
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (900, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable(
        {"familyName": "Triangles", "styleName": "Regular", "psName": "Triangles"}
    )
    builder.setupOS2()
    builder.setupPost()
    builder.save(path := tmp_path_factory.mktemp("fonts") / "triangles.ttf")
    return str(path)


def test_a_newly_installed_font_draws_what_the_usual_one_lacks(installed, font, file, here):
    installed += [str(file("no font", "damaged.ttf")), font]
    sep.explain(POINTS).save("report.html")
    page = (here / "report.html").read_text("utf-8")
    assert "Triangles-" in page and "LastResort" not in page
    assert b"Triangles" in render(sep.plot(POINTS), "pdf")


def test_the_callers_figure_gets_the_font_too(installed, font, here):
    installed.append(font)
    with warnings.catch_warnings(action="error"):  # matplotlib warns of a missing glyph
        sep.plot(POINTS, ax=Figure().add_subplot()).savefig("own.png")


def test_with_no_font_the_user_is_told_and_a_page_keeps_the_text(installed):
    with pytest.warns(UserWarning, match="no installed font has .*甘"):
        assert f">{NAME}</text>" in render(sep.plot(POINTS), "svg").decode()
