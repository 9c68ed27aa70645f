"""Other systems, backends and settings than the usual ones."""

from functools import partial

import joblib
import matplotlib
import numpy as np
import pytest

import separability as sep
from separability import cli
from separability.figures.picture import render
from separability.solver.floats import working_set
from separability.solver.floats.working_set import least_distance
from separability.support import budget


@pytest.mark.parametrize("backend", ["loky", "threading", "multiprocessing", "sequential"])
def test_every_backend_of_joblib(backend):
    with joblib.parallel_config(backend):
        results = sep.solve_many(["and", "xor", "011"], jobs=2)
    assert [getattr(result, "separable", None) for result in results] == [True, False, None]


@pytest.mark.parametrize("second", [10**18, 0], ids=["here", "apart"])
def test_least_squares_that_gives_up_only_fails_to_propose(monkeypatch, second):
    a = np.random.default_rng(0).normal(size=(30, 6)) + 1
    assert least_distance(a, budget.Budget())[0] is not None
    monkeypatch.setattr(working_set, "partial", lambda nnls, **_: partial(nnls, maxiter=1))
    monkeypatch.setattr(budget, "SECOND", second)
    assert least_distance(a, budget.Budget())[0] is None


def test_the_users_matplotlibrc_does_not_reach_our_figures():
    usual = render(sep.plot("and"), "svg")
    hostile = {"text.usetex": True, "axes.formatter.use_mathtext": True, "lines.linewidth": 9}
    with matplotlib.rc_context(hostile):
        figure = sep.plot("and")
        assert render(figure, "svg") == usual


def test_names_that_windows_forbids(here):
    sep.exercises(["Con", "AUX", "Conor"], "set", format="txt")
    assert {path.stem for path in (here / "set/sheets").iterdir()} == {"con-1", "aux-1", "conor"}


def test_windows_does_not_expand_an_expression(file, monkeypatch, capsys):
    file("", "aXb")
    monkeypatch.setattr(
        "click.core.os", type("os", (), vars(cli.sys.modules["os"]) | {"name": "nt"})
    )
    monkeypatch.setattr("sys.argv", ["separability", "solve", "a*b"])
    with pytest.raises(SystemExit):
        cli.main()
    assert "a*b: separable" in capsys.readouterr().out


def test_solve_and_verify_speak_spanish(run):
    assert (
        "xor: no separable\n  demostración"
        in run("solve", "xor", "--lang", "es", "--certificate", "c.json").stdout
    )
    assert "pesos: 1, 1" in run("solve", "or", "--lang", "es", "--max-margin").stdout
    assert (
        "or: rechazado: los mult" in run("verify", "or", "c.json", "--lang", "es", status=1).stdout
    )
