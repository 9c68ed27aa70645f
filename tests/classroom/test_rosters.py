"""Rosters whose headers, extra lines or columns could be taken for students or their names."""

from pathlib import Path

import pytest

import separability as sep

ROSTERS = Path(__file__).parents[1] / "inputs" / "rosters"


def labels(roster, **options):
    return list(sep.exercises(roster, kinds=["inequalities"], **options).sheets)


def test_lines_of_dates_and_points_are_no_students():
    assert labels(ROSTERS / "classroom.csv") == [
        "Birch Uma (u1@example.org)",
        "Cedar Vic (v2@example.org)",
    ]


def test_such_lines_in_another_language_are_refused(file):
    text = (ROSTERS / "classroom.csv").read_text().replace("Date", "Datum")
    with pytest.raises(sep.InputError, match="line 2, 'Datum'"):
        labels(file(text))


def test_addresses_are_told_by_their_content(file):
    expected = ["Pia Alder (p1@example.org)", "Quin Hazel (q2@example.org)"]
    assert labels(ROSTERS / "email-as-uid.csv") == expected
    assert labels(file("Pia Alder;p1@example.org\nQuin Hazel;q2@example.org\n")) == expected


def test_an_unknown_header_is_refused_with_options_that_work(run):
    roster = ROSTERS / "unknown-header.csv"
    message = run("exercises", roster, status=2).stderr
    assert "'Nominativo'" in message and "--names" in message and "--ids" in message
    expected = ["Ada Pioppo (X71)", "Leo Salice (X72)", "Mia Faggio (X73)"]
    assert labels(roster, names="nominativo", ids="Matricola") == expected
    assert labels(roster, names="2", ids="1") == expected
    assert "'Ada Pioppo'" in run("exercises", roster, "--names", "2", "--format", "txt").stderr


@pytest.mark.parametrize(
    "text",
    [
        "Ada Pioppo,04/05/2005,27\nLeo Salice,19/09/2004,18\n",
        "Nominativo,E-mail\nAda Pioppo,a@example.org\nLeo Salice,l@example.org\n",
    ],
)
def test_nothing_else_gets_into_a_name(file, text):
    with pytest.raises(sep.InputError, match="--names"):
        labels(file(text))
    assert [name[:10] for name in labels(file(text), names="1")] == ["Ada Pioppo", "Leo Salice"]
