"""The examples run, and so does every session that the manual shows."""

import doctest
import re
import runpy
import shlex
import shutil
from pathlib import Path

import nbformat
import pytest
from click.testing import CliRunner
from nbclient import NotebookClient

from separability.cli import command

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
LENIENT = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
EXPECTED = {
    "backpropagation": "In the hidden layer: <separable",
    "delta_rule": "-0.1875",
    "image_classifier": r"10% of pixels flipped: (9\d|100).*Static: (9\d|100)",
    "inequalities": "OR: True.*three inputs: True",
    "iris": "flowers to give up: 1",
    "perceptron": "converged.*not separable.*150 of 150",
}


@pytest.mark.parametrize(
    "script", sorted((ROOT / "examples").glob("*.py")), ids=lambda path: path.stem
)
def test_scripts(script, here, capsys):
    runpy.run_path(str(script))
    assert re.search(EXPECTED[script.stem], capsys.readouterr().out, re.DOTALL)
    assert list((here / "output").iterdir())


def test_the_notebook():
    notebook = nbformat.read(ROOT / "examples/tour.ipynb", 4)
    NotebookClient(notebook).execute()
    shown = [cell.outputs[-1].data for cell in notebook.cells if cell.cell_type == "code"]
    assert all("text/html" in data or "image/png" in data for data in shown)


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.stem)
def test_the_manual(page, here):
    shutil.copytree(ROOT / "examples", here / "examples")
    text = page.read_text("utf-8")
    for link in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / link).exists(), link
    for session in re.findall(r"```console\n(.*?)```", text, re.DOTALL):
        for line, wanted in re.findall(
            r"^\$ separability (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE
        ):
            result = CliRunner().invoke(command, shlex.split(line), catch_exceptions=False)
            assert result.exit_code in ((0, 1, 2) if wanted else (0,)), result.output
            assert doctest.OutputChecker().check_output(wanted or "...", result.output, LENIENT), (
                result.output
            )
    python = "\n".join(re.findall(r"```pycon\n(.*?)```", text, re.DOTALL))
    test = doctest.DocTestParser().get_doctest(python, {}, page.name, str(page), 0)
    assert not doctest.DocTestRunner(optionflags=LENIENT).run(test).failed
