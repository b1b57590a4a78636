import ast
from pathlib import Path

import pytest

import kgcn

PACKAGE = Path(kgcn.__file__).parent
MAY_IMPORT = {
    "geometry": set(),
    "graphs": set(),
    "nn": {"geometry"},
    "curvature": {"graphs"},
    "plots": {"geometry"},
    "tasks": {"geometry", "graphs", "nn", "curvature", "plots"},
    "experiments": {"graphs", "tasks"},
    "search": {"geometry", "graphs", "plots", "tasks", "experiments"},
    "reproductions": {"geometry", "graphs", "tasks", "experiments", "search"},
    "benchmarks": {"geometry", "graphs", "nn", "tasks", "experiments"},
    "cli": {"graphs", "tasks", "experiments", "reproductions", "benchmarks"},
}


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_imports_go_one_way(part):
    found = {
        node.module.removeprefix("kgcn.").split(".")[0]
        for path in (PACKAGE / part).glob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module and node.level != 1
    }
    assert found & set(MAY_IMPORT) <= MAY_IMPORT[part] | {part}


def test_every_public_name_resolves():
    assert all(getattr(kgcn, name).__doc__ for name in kgcn.__all__)
