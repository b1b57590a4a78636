"""What holds for every command, whatever its task."""

import json
import subprocess
import sys

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.io
import scipy.sparse as sp

import kgcn
from kgcn.cli.app import app, main

QUICK = ["--space", "H2", "--epochs", "2"]
COMMANDS = {
    "curvature": [],
    "embed": QUICK,
    "link": QUICK,
    "classify": [*QUICK, "--labels", "labels.txt"],
    "search": ["--dim", "2", "--epochs", "2"],
}
NETWORK = nx.disjoint_union_all([nx.cycle_graph(3), nx.cycle_graph(3), nx.petersen_graph()])
FORMS = {
    "g.csv": lambda path: nx.to_pandas_edgelist(NETWORK).to_csv(path, encoding="utf-16"),
    "g.txt.gz": lambda path: nx.write_edgelist(NETWORK, path, data=False),
    "g.mtx": lambda path: scipy.io.mmwrite(path, nx.to_scipy_sparse_array(NETWORK)),
    "g.npz": lambda path: sp.save_npz(path, nx.to_scipy_sparse_array(NETWORK)),
    "g.graphml": lambda path: nx.write_graphml(NETWORK, path),
    "g.gml": lambda path: nx.write_gml(NETWORK, path),
}


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "labels.txt").write_text("$a_$\n=b\n" * 8)
    for name, write in FORMS.items():
        write(name)


@pytest.mark.parametrize("command", COMMANDS)
def test_it_takes_every_form_and_first_says_what_it_read(command, capsys):
    for name in FORMS:
        assert main([command, name, *COMMANDS[command], "--json"]) == 0
        out, err = capsys.readouterr()
        assert err.startswith(f"Read {name}: 16 nodes, 21 edges, 3 components")
        assert json.loads(out)["nodes"] == 16


@pytest.mark.parametrize("command", COMMANDS)
def test_it_saves_pictures_and_never_overwrites(command, tmp_path, capsys):
    arguments = [command, "g.csv", *COMMANDS[command], "--out", "run"]
    assert main(arguments) == 0
    before = {path.name: path.read_bytes() for path in (tmp_path / "run").iterdir()}
    assert all(before[name].startswith(b"\x89PNG") for name in kgcn.load("run").pictures)
    assert main([*arguments, "--seed", "1"]) == 1
    assert "--overwrite" in capsys.readouterr().err
    assert before == {path.name: path.read_bytes() for path in (tmp_path / "run").iterdir()}


@pytest.mark.parametrize("command", ["embed", "link"])
def test_its_picture_is_coloured_by_class_or_else_by_curvature(command):
    assert main([command, "g.csv", *QUICK, "--out", "plain"]) == 0
    assert kgcn.load("plain").plot().axes[-1].get_ylabel() == "curvature"
    assert main([command, "g.csv", *QUICK, "--labels", "labels.txt", "--out", "classes"]) == 0
    legend = kgcn.load("classes").plot().legends[0]
    assert [text.get_text() for text in legend.get_texts()] == ["$a_$", "=b"]


def test_a_new_process_gives_the_same_classes(tmp_path):
    np.save("x.npy", np.random.default_rng(0).normal(size=(16, 5)))
    graph = ["g.csv", "--features", "x.npy"]
    assert main(["classify", *graph, *COMMANDS["classify"], "--out", "run"]) == 0
    script = "import sys; from kgcn.cli.app import main; sys.exit(main())"
    arguments = ["predict", "run", "--graph", *graph, "--out", "again"]
    subprocess.run([sys.executable, "-c", script, *arguments], check=True, capture_output=True)
    pd.testing.assert_frame_equal(*map(pd.read_csv, ["run/predictions.csv", "again/answers.csv"]))


def test_help_has_examples_and_loads_no_heavy_library():
    script = """if True:
        import sys
        from kgcn.cli.app import main
        for command in sys.argv[1:]:
            main([*command.split(), "--help"])
            print("\\0")
        sys.exit(" ".join({"torch", "numpy", "pandas", "matplotlib"} & set(sys.modules)) or 0)
    """
    commands = ["", *(name for name in app if not name.startswith("-"))]
    done = subprocess.run([sys.executable, "-c", script, *commands], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    for command, page in zip(commands, done.stdout.split("\0")[:-1], strict=True):
        assert f"kgcn {command}" in " ".join(page.lower().partition("example")[2].split())
