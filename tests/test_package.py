import ast
import importlib
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from numba.core.registry import CPUDispatcher

import kgcn
from kgcn.support import SHARED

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


def test_compiled_code_calls_only_modules_that_key_its_cache():
    called = set()
    for path in PACKAGE.glob("*/*.py"):
        if "compiled" not in path.read_text(encoding="utf-8"):
            continue
        module = importlib.import_module(f"kgcn.{path.parent.name}.{path.stem}")
        for loop in vars(module).values():
            if isinstance(loop, CPUDispatcher) and loop.__module__ == module.__name__:
                used = (vars(module).get(name) for name in loop.py_func.__code__.co_names)
                homes = {f.__module__ for f in used if isinstance(f, CPUDispatcher)}
                called |= homes - {module.__name__}
    assert called and {name[5:].replace(".", "/") + ".py" for name in called} <= set(SHARED)


def test_a_change_in_a_shared_kernel_is_not_hidden_by_the_cache(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "kgcn", ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "kgcn" / "caller.py").write_text(
        "from kgcn.geometry.kernels import SMALL\nfrom kgcn.support import compiled\n"
        "@compiled\ndef small(): return SMALL\n"
    )
    command = [sys.executable, "-c", "from kgcn.caller import small; print(small())"]
    before = subprocess.check_output(command, cwd=tmp_path)
    with (tmp_path / "kgcn" / "geometry" / "kernels.py").open("a") as file:
        file.write("\nSMALL = 7\n")
    assert float(before) != float(subprocess.check_output(command, cwd=tmp_path)) == 7
