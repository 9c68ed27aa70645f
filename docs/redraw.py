"""Redraw the manual's pictures by running the lines that docs/gallery.md shows.

An entry is a `console` block followed by an image. The block must write a file with the image's
name, unless a comment `<!-- shows FILE -->` follows the image. FILE is a glob pattern, with an
optional URL fragment for a web page. Web pages are captured with Chromium.

Run `python docs/redraw.py` for every picture, or name some: `python docs/redraw.py margin lab`.
"""

import contextlib
import io
import re
import shlex
import shutil
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urldefrag

from PIL import Image
lazy from playwright.sync_api import sync_playwright

from separability.cli import command

DOCS = Path(__file__).resolve().parent
MAX_BYTES = 30_000  # every redrawing stays in the repository's history
MAX_SIZE = (800, 900)  # pixels: about as wide as a page's column of text
PALETTE_SIZES = (128, 64, 32, 16)
ENTRY = re.compile(
    r"```console\n(?P<block>[^`]*)```\s*"
    r"!\[[^\]]*\]\((?P<picture>[^ )]+)\)(?:\s*<!-- shows (?P<source>\S+) -->)?"
)


class Entry(NamedTuple):
    """A picture, the commands that make it, and the file of theirs that it shows."""

    picture: Path
    commands: list[list[str]]
    source: str


def entries() -> list[Entry]:
    """The gallery's entries, in order."""
    found = []
    for match in ENTRY.finditer((DOCS / "gallery.md").read_text("utf-8")):
        picture = DOCS / match["picture"]
        lines = re.findall(r"^\$ separability (.*)", match["block"], re.MULTILINE)
        commands = [shlex.split(line) for line in lines]
        found.append(Entry(picture, commands, match["source"] or picture.name))
    return found


def draw(entry: Entry) -> Image.Image:
    """Run an entry's commands in a temporary folder, and return what they made as an image."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        shutil.copytree(DOCS.parent / "examples", "examples")
        for arguments in entry.commands:
            command.main(arguments, standalone_mode=False)
        pattern, fragment = urldefrag(entry.source)
        made = min(Path(folder).glob(pattern), default=None)
        if made is None:
            sys.exit(f"the lines for {entry.picture.name} wrote no {pattern}")
        is_page = made.suffix == ".html"
        data = screenshot(f"{made.as_uri()}#{fragment}") if is_page else made.read_bytes()
    return Image.open(io.BytesIO(data)).convert("RGB")


def screenshot(url: str) -> bytes:
    """The first screen of a web page, as a PNG."""
    with sync_playwright() as driver:
        browser = driver.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=["--disable-lcd-text"],  # coloured fringes on letters would use up the palette
        )
        page = browser.new_page(viewport={"width": MAX_SIZE[0], "height": MAX_SIZE[1]})
        page.goto(url)
        return page.screenshot()


def compressed(image: Image.Image) -> bytes:
    """A PNG of the image with the largest palette that fits in `MAX_BYTES`, or else the least."""
    image.thumbnail(MAX_SIZE, Image.Resampling.LANCZOS)
    for colours in PALETTE_SIZES:
        png = io.BytesIO()
        # Unlike median cut, this keeps rare colours, such as those of small markers.
        image.quantize(colours, Image.Quantize.FASTOCTREE).save(png, "PNG", optimize=True)
        if png.tell() <= MAX_BYTES:
            break
    return png.getvalue()


def main(names: list[str]) -> None:
    """Redraw the named pictures, or all of them."""
    by_name = {entry.picture.stem: entry for entry in entries()}
    if unknown := set(names) - set(by_name):
        sys.exit(f"there is no picture {min(unknown)}; use {', '.join(by_name)}")
    for name in names or by_name:
        entry = by_name[name]
        size = entry.picture.write_bytes(compressed(draw(entry)))
        print(f"{entry.picture.name}: {size / 1000:.0f} kB")


if __name__ == "__main__":
    main(sys.argv[1:])
