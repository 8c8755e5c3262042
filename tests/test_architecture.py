"""Imports point one way. Those inside a function or under TYPE_CHECKING count like any other."""

import ast
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

import tmplx

PACKAGE = Path(tmplx.__file__).parent

# For a package, its parts from top to bottom. A part may import those on its own line and below.
LAYERS = {
    "tmplx": [
        "__init__ __main__",
        "cli review api",
        "studies",
        "exchange",
        "project",
        "translate",
        "pipeline",
        "templates",
        "similarity alignment",
        "semantics",
        "corpus",
        "compute",
        "errors extras files progress version",
    ],
    "tmplx.project": ["decisions", "store"],
    "tmplx.translate": ["search", "model"],
}

MODULES = {".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path for path in PACKAGE.rglob("*.py")}


def imported_by(module: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{module} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            continue
        for name in names:
            parent = name.rpartition(".")[0]
            candidates = name, f"{name}.__init__", parent, f"{parent}.__init__"
            yield from [each for each in candidates if each in MODULES][:1]


IMPORTS = {module: set(imported_by(module)) for module in MODULES}


def depths(package: str) -> dict[str, int]:
    """For each module in one of the package's layers, the number of that layer."""
    return {
        module: depth
        for depth, layer in enumerate(LAYERS[package])
        for part in layer.split()
        for module in MODULES
        if f"{module}.".startswith(f"{package}.{part}.")
    }


def test_every_module_is_in_a_layer():
    assert MODULES.keys() - depths("tmplx").keys() == set()


@pytest.mark.parametrize("package", LAYERS)
def test_imports_point_down(package):
    depth = depths(package)
    assert set(depth.values()) == set(range(len(LAYERS[package])))
    upward = [
        f"{module} imports {other}"
        for module in depth
        for other in IMPORTS[module] & depth.keys()
        if depth[other] < depth[module]
    ]
    assert not upward, "\n".join(upward)


def test_there_is_no_import_circle():
    try:
        TopologicalSorter(IMPORTS).prepare()
    except CycleError as error:
        pytest.fail(" imports ".join(reversed(error.args[1])))
