import ast
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import pytest
from separability.plots import FIGURES

import separability as sep
from separability.analysis import QUESTIONS
from separability.checker.fast import objection, wrong_rows
from separability.classroom.kinds import KINDS
from separability.learners.rules import RULES
from separability.locales import language
from separability.reports.titles import title_of
from separability.solver.techniques import techniques

PACKAGE = Path(sep.__file__).parent
LAYERS = [
    *("support", "arithmetic", "model", "checker", "readers", "certificates", "solver"),
    *("learners", "locales", "figures", "reports", "analysis", "plots", "lessons"),
    *("laboratory", "classroom", "__init__", "cli", "__main__"),
]
MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}
REGISTRIES = {
    "separability.analysis": QUESTIONS,
    "separability.learners.rules": RULES,
    "separability.plots": FIGURES,
    "separability.classroom.kinds": KINDS,
}


def imports(module):
    """Wherever they stand: at the top, in a function, for types only, or in a registry."""
    found = set()
    for node in ast.walk(ast.parse(MODULES[module].read_text("utf-8"))):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert not node.level
            whole = (f"{node.module}.{alias.name}" for alias in node.names)
            found |= {name if name in MODULES else node.module for name in whole}
    if module in REGISTRIES:
        found |= {f"{module}.{entry.module}" for entry in REGISTRIES[module].entries.values()}
    return found & MODULES.keys()


def layer(module):
    return LAYERS.index([*module.split("."), "__init__"][1])


def test_the_import_graph_has_no_cycle():
    order = list(TopologicalSorter({name: imports(name) for name in MODULES}).static_order())
    assert len(order) == len(MODULES)


def test_a_layer_imports_only_those_before_it():
    assert not [(a, b) for a in MODULES for b in imports(a) if layer(b) > layer(a)]


def test_no_two_files_share_a_name():
    counts = Counter(path.stem for path in MODULES.values() if path.stem != "__init__")
    assert max(counts.values()) == 1


def test_every_record_loads_and_has_its_words():
    words = language("es")
    assert all(record for registry in REGISTRIES.values() for record in registry.values())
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
