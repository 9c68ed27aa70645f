import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import separability as sep
from separability.checker.fast import objection, wrong_rows
from separability.classroom.kinds import KINDS
from separability.figures.plot import FIGURES
from separability.learners.rules import RULES
from separability.locales import language
from separability.reports.questions import QUESTIONS
from separability.reports.titles import title_of
from separability.solver.techniques import techniques

PACKAGE = Path(sep.__file__).parent
MATHEMATICS = [
    *("support", "arithmetic", "model", "checker", "readers", "certificates"),
    *("solver", "learners", "analysis"),
]
PRESENTATION = ["locales", "figures", "reports", "laboratory", "classroom", "__init__", "cli"]
LAYERS = [*MATHEMATICS, *PRESENTATION, "__main__"]
# `Points(X, y)` takes a data frame, so the model calls the one reader of frames.
UPWARD = {"separability.readers.frames"}
MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}
REGISTRIES = [QUESTIONS, RULES, FIGURES, KINDS]


def imports(module):
    """Wherever they stand: at the top, in a function, or lazy."""
    found = set()
    for node in ast.walk(ast.parse(MODULES[module].read_text("utf-8"))):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert not node.level
            whole = (f"{node.module}.{alias.name}" for alias in node.names)
            found |= {name if name in MODULES else node.module for name in whole}
    return found & MODULES.keys()


def layer(module):
    return LAYERS.index([*module.split("."), "__init__"][1])


def test_the_import_graph_has_no_cycle():
    order = list(TopologicalSorter({name: imports(name) for name in MODULES}).static_order())
    assert len(order) == len(MODULES)


def test_a_layer_imports_only_those_before_it():
    upward = {(a, b) for a in MODULES for b in imports(a) if layer(b) > layer(a)}
    assert {b for _, b in upward} <= UPWARD
    assert {LAYERS[layer(a)] for a, _ in upward} == {"model"}


def test_the_mathematics_imports_nothing_that_presents():
    mathematics = [name for name in MODULES if layer(name) < len(MATHEMATICS)]
    assert len(mathematics) > 100
    assert all(layer(b) < len(MATHEMATICS) for a in mathematics for b in imports(a))
    assert not [name for name in mathematics if "matplotlib" in MODULES[name].read_text("utf-8")]


def test_every_record_loads_and_has_its_words():
    words = language("es")
    assert all(record for registry in REGISTRIES for record in registry.values())
    assert all(words(f"method.{name}") for name in RULES)
    assert all(words.template(f"rule.{n}") for n, rule in RULES.items() if hasattr(rule, "step"))
    assert all(words(f"sheet.{name}") and kind.kind == name for name, kind in KINDS.items())


def test_a_forgotten_kind_of_problem_is_an_error():
    class Stranger:
        dimension = 0

        def label(self, row):
            return row == 0

    for call in (techniques, wrong_rows, title_of):
        with pytest.raises(TypeError, match="Stranger"):
            call(Stranger(), None)
    with pytest.raises(TypeError, match="Stranger"):
        objection(Stranger(), sep.Proof({0: 1, 1: 1}))


def test_public_names_load_and_shadow_no_module():
    assert len(sep.__all__) > 30 and all(getattr(sep, name).__doc__ for name in sep.__all__)
    assert not {path.stem for path in PACKAGE.glob("*")} & set(sep.__all__)
