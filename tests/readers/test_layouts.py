"""Problems of known content, written in many layouts. Each reads as itself or is refused."""

from fractions import Fraction
from random import Random

import oracles
import pytest

import separability as sep
from separability.readers.files import read_file
from separability.readers.reading import Options
from separability.readers.tabular import cells

BITS = [("0", "1"), ("F", "T"), ("no", "yes"), ("False", "True"), ("-1", "1")]
CLASSES = [*BITS, ("cat", "dog"), ("A", "a"), ("X", "Y"), ("2", "4")]
CATEGORIES = [("red", "green", "blue"), ("AA", "Aa", "aa"), ("1st", "2nd", "3rd")]


def written(rng, header, rows):
    separator = rng.choice([",", ", ", ";", "\t", " | ", "  "])
    quote = rng.choice(["", "", '"'])
    table = ([header] if header else []) + rows
    lines = [separator.join(quote + cell + quote for cell in row) for row in table]
    if separator == ";" and rng.random() < 0.5:
        lines = [line.replace(".", ",") for line in lines]
    for extra in ("", "# a note"):
        if rng.random() < 0.2:
            lines.insert(rng.randrange(1, len(lines) + 1), extra)
    if header and rng.random() < 0.2:
        lines.insert(0, "Results")
    return "\n".join(lines) + "\n"


def names(rng, count):
    return rng.choice(
        [
            [f"x{j + 1}" for j in range(count)],
            list("abcdefg"[:count]),
            ["width", "height", "depth", "mass"][:count],
            [str(2020 + j) for j in range(count)],
        ]
    )


def test_truth_tables_with_several_outputs(file):
    rng, read = Random(0), 0
    for _ in range(400):
        n, bits = rng.randint(2, 3), rng.choice(BITS)
        outputs = [rng.choice(oracles.tables(n)[1:-1]) for _ in range(rng.randint(1, 3))]
        rows = [
            [bits[int(v)] for v in (*x, *(table[r] for table in outputs))]
            for r, x in enumerate(oracles.cube(n))
        ]
        if rng.random() < 0.3:
            rng.shuffle(rows)
        header = rng.choice([None, names(rng, n) + ["u", "v", "w"][: len(outputs)]])
        path = file(content := written(rng, header, rows))
        try:
            problems = read_file(path).questions()
        except sep.InputError:
            continue
        read += 1
        found = [(p.dimension, len(p), sep.solve(p).separable) for p in problems.values()]
        wanted = [(n, 2**n, table in oracles.threshold_tables(n)) for table in outputs]
        assert found == wanted, content
    assert read > 300


def random_data(rng, rows):
    """The cells of each input, and the coordinates that they stand for."""
    columns, points = [], [[] for _ in range(rows)]
    for _ in range(rng.randint(1, 3)):
        if rng.random() < 0.25:
            levels = rng.choice(CATEGORIES)
            column = [*levels, *(rng.choice(levels) for _ in range(rows - 3))]
            coded = [[int(cell == level) for level in sorted(levels)] for cell in column]
        else:
            style = rng.choice(["{}", "{}.5", "0.{}25"])
            column = [style.format(rng.randint(0, 6)) for _ in range(rows)]
            coded = [[Fraction(cell)] for cell in column]
        columns.append(column)
        points = [point + more for point, more in zip(points, coded, strict=True)]
    return columns, points


def test_data_with_the_label_anywhere(file, monkeypatch):
    rng, read = Random(1), 0
    for _ in range(1200):
        monkeypatch.setattr(cells, "FIRST_BLOCK", rng.choice([1, 2**12]))
        rows, classes = rng.choice([5, 6, 9, 30]), rng.choice(CLASSES)
        columns, points = random_data(rng, rows)
        y = [True, False, True, False, *(rng.random() < 0.5 for _ in range(rows - 4))]
        header, at = names(rng, len(columns)), len(columns)
        if named := rng.random() < 0.5:
            at = rng.randint(0, len(columns))
        columns.insert(at, [classes[label] for label in y])
        header.insert(at, rng.choice(["label", "Class", "clase", "target"]) if named else "kind")
        if (headed := named or rng.random() < 0.6) and rng.random() < 0.3:
            columns.insert(at := rng.choice([0, len(columns)]), [f"{k + 1}" for k in range(rows)])
            header.insert(at, "id")
        table = [list(row) for row in zip(*columns, strict=True)]
        path = file(content := written(rng, header if headed else None, table))
        try:
            found = sep.read(path, positive=classes[1])[classes[1]]
        except sep.InputError:
            continue
        read += 1
        rows_read = [(sorted(found.point(r)), found.label(r)) for r in found.rows]
        assert sorted(rows_read) == sorted(zip(map(sorted, points), y, strict=True)), content
    assert read > 1100


ODD_CELLS = ["1.200", "1,200", "0,5", "?", "1/3", "1e400", "1e-400", "nan", "−2", "'3'", "1_0", "٣"]
ODD_CELLS += [
    '"4"',
    ' "5"',
    '"6" ',
    '"7"7',
    '"',
    "0.10000000000000000001",
    "1e99999",
    "#8",
    "",
    "b",
]
ODD_LINES = ["# a,1,2,a", "#1,2,3,a", "", "---", "1", "\xa0", "p,q,r,y"]


def outcome(path, **options):
    try:
        reading = read_file(path, Options(**options))
    except sep.InputError as error:
        return str(error)
    return reading.summary, [
        (name, p.inputs, [(p.row_name(r), p.point(r), p.label(r)) for r in p.rows])
        for name, p in reading.problems.items()
    ]


@pytest.mark.parametrize("seed", range(4))
def test_size_changes_nothing(file, monkeypatch, seed):
    """Numpy's blocks, of any size, against the careful reader alone."""
    rng, read = Random(seed), 0
    for _ in range(150):
        separator, quote = rng.choice([",", ", ", ";", "\t", " "]), rng.choice(["", "", '"'])
        style = rng.choice(["{:.0f}", "{:.2f}", "{:.3f}", "{:.18e}"])
        mark = "," if separator in ";\t" and rng.random() < 0.5 else "."
        labels = rng.choice([("a", "b"), ("0", "1"), (style.format(0), style.format(1))])
        table = [
            [style.format(rng.uniform(-3, 3)).replace(".", mark) for _ in range(3)]
            + [quote + rng.choice(labels).replace(".", mark) + quote]
            for _ in range(40)
        ]
        for _ in range(rng.choice([0, 1, 1, 2])):
            table[rng.randrange(20, 40)][rng.randrange(4)] = rng.choice(ODD_CELLS)
        lines = [separator.join(row) for row in [list("pqry"), *table]]
        if rng.random() < 0.3:
            lines.insert(rng.randrange(20, 40), rng.choice(ODD_LINES).replace(",", separator))
        path = file(content := "\n".join(lines) + rng.choice(["", "\n"]))
        options = {"skip_incomplete": rng.random() < 0.5}
        monkeypatch.setattr(cells, "FIRST_BLOCK", 10**9)
        careful = outcome(path, **options)
        monkeypatch.setattr(cells, "FIRST_BLOCK", rng.choice([1, 100]))
        monkeypatch.setattr(cells, "BLOCK", rng.choice([1, 150, 10**6]))
        assert outcome(path, **options) == careful, content
        read += not isinstance(careful, str)
    assert 60 < read < 150


@pytest.mark.parametrize(
    ("usual", "late", "wanted"),
    [
        ("7;a", "1.200;b", "--decimal"),
        ("7,5;a", "1.200;b", 1200),
        ("1.250;a", "0,5;b", Fraction(1, 2)),
        ("7.5;a", "1.200;b", Fraction(6, 5)),
        ("7, a", '2, "b"', 2),
        ("7,a", '# 1,c\n"1,200.5",b', Fraction(2401, 2)),
    ],
)
def test_a_late_cell_means_what_an_early_one_would(file, usual, late, wanted):
    for rows in (3, 300_000):
        path = file(f"{usual}\n" * rows + late)
        if isinstance(wanted, str):
            with pytest.raises(sep.InputError, match=wanted):
                sep.read(path)
            continue
        problems = sep.read(path)
        assert (list(problems), problems["b"].point(rows)) == (["a", "b"], (wanted,))
        assert problems["b"].point(0)[0] in (7, Fraction(15, 2), 1250)
