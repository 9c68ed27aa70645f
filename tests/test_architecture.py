import ast
from pathlib import Path

import separability as sep

PACKAGE = Path(sep.__file__).parent
ORDER = [
    "support",
    "arithmetic",
    "model",
    "checker",
    "readers",
    "certificates",
    "solver",
    "analysis",
    "learners",
    "locales",
    "figures",
    "plots",
    "reports",
    "lessons",
    "classroom",
    "cli",
    "__main__",
]
# Objects reach their reports when shown, and only then.
ALLOWED = {("support/showing.py", "lessons")}


def imported_layers(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        names = (
            [alias.name for alias in node.names]
            if isinstance(node, ast.Import | ast.ImportFrom)
            else []
        )
        if isinstance(node, ast.ImportFrom):
            assert not node.level
            names = [f"{node.module}.{name}" for name in names]
        yield from (name.split(".")[1] for name in names if name.startswith("separability."))


def test_a_layer_imports_only_those_before_it():
    for path in set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}:
        name = path.relative_to(PACKAGE)
        own = ORDER.index(name.parts[0].removesuffix(".py"))
        for layer in set(imported_layers(path)) - {"__version__"}:
            assert ORDER.index(layer) <= own or (name.as_posix(), layer) in ALLOWED, (name, layer)


def test_public_names_load_are_typed_and_shadow_no_module():
    tree = ast.parse((PACKAGE / "__init__.py").read_text())
    typed = {
        a.asname for node in ast.walk(tree) if isinstance(node, ast.ImportFrom) for a in node.names
    }
    assert typed - {None} == set(sep.__all__)
    assert all(getattr(sep, name).__doc__ for name in sep.__all__)
    assert not {path.stem for path in PACKAGE.glob("*")} & set(sep.__all__)
