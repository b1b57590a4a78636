"""`kgcn link`, from a user's file to a saved run."""

import json
import subprocess
import sys

import networkx as nx
import pandas as pd
import pytest

from kgcn.cli.app import main


@pytest.fixture
def edges(tmp_path):
    network = nx.planted_partition_graph(4, 30, 0.3, 0.01, seed=0)
    rows = (f"{a:03},{b:03}" for a, b in network.to_directed().edges)
    (path := tmp_path / "edges.csv").write_text("\n".join(["source,target", *rows]))
    return str(path)


def test_a_run_is_saved_and_scores_pairs_in_a_new_process(edges, tmp_path, capsys):
    out = tmp_path / "run"
    arguments = ["link", edges, "--space", "H2xS2", "--epochs", "12", "--out", str(out)]
    assert main([*arguments, "--json"]) == 0
    record = json.loads(capsys.readouterr().out)
    assert record == json.loads((out / "run.json").read_text())
    assert 0.7 < record["roc_auc"] <= 1 and record["epochs"] == 12 and len(record["factors"]) == 2
    assert "adamic_adar" in record["baselines"]
    embedding = pd.read_csv(out / "embedding.csv", dtype={"node": str}, index_col="node")
    assert embedding.shape == (120, 4) and "007" in embedding.index

    script = "import sys, kgcn; r = kgcn.load(sys.argv[1]); print(*r.predict(r.pairs).probability)"
    printed = subprocess.run([sys.executable, "-c", script, out], check=True, capture_output=True)
    expected = pd.read_csv(out / "pairs.csv")["probability"].tolist()
    assert list(map(float, printed.stdout.split())) == pytest.approx(expected)

    assert main(arguments) == 1
    assert "already holds" in capsys.readouterr().err


def test_options_reach_the_recipe(edges, capsys):
    assert main(["link", edges, "--epochs", "2", "--attention", "--geometry-only", "--json"]) == 0
    record = json.loads(capsys.readouterr().out)
    assert record["settings"]["attention"] and list(record["parts"]) == ["geometry"]


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--layer", "gat"], "'kappa' or 'hgcn'"), (["--layer", "kappa", "--attention"], "Attention")],
)
def test_bad_options_get_a_short_message(edges, options, message, capsys):
    assert main(["link", edges, *options]) == 1
    assert message in capsys.readouterr().err
