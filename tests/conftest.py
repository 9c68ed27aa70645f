import json
import os
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from browsers import Chromium, Firefox
from click.testing import CliRunner

from separability.cli import command
from separability.support import budget

# Each worker has one core, and BLAS threads that share a core spend their time waiting.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(scope="session")
def data():
    """Other people's files, which lie beside the checkout if they are there at all."""
    if not (SHARED / "data").is_dir():
        pytest.skip("../shared/data is absent")
    return SHARED / "data"


@pytest.fixture(scope="session")
def user_cases():
    cases = json.loads(Path(__file__).with_name("user_cases.json").read_text())["cases"]
    return {case["id"]: (case["input"], case["answer"]) for case in cases}


@pytest.fixture(autouse=True)
def ample_overtime(monkeypatch):
    """So that no test of a short timeout depends on how busy the machine is."""
    monkeypatch.setattr(budget, "OVERTIME", 60)


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def file(here):
    def write(content, name="data.csv"):
        (here / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return Path(name)

    return write


@pytest.fixture
def run(here):
    def invoke(*arguments, status=0, input=None):
        result = CliRunner().invoke(
            command, list(map(str, arguments)), input, catch_exceptions=False
        )
        assert result.exit_code == status, result.output
        return result

    return invoke


@pytest.fixture(scope="module")
def chromium():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (program := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    with playwright.sync_playwright() as driver:
        yield Chromium(driver, program)


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("firefox is not installed")
    with ExitStack() as stack:
        yield Firefox(program, tmp_path_factory.mktemp("profile"), stack)


@pytest.fixture(params=["chromium", "firefox"])
def browser(request):
    return request.getfixturevalue(request.param)
