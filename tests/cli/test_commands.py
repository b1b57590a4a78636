import json

import networkx as nx
import pandas as pd
import pytest
import torch

import kgcn
from kgcn.cli.app import main
from kgcn.experiments import trials
from kgcn.graphs import downloads
from kgcn.reproductions import accuracy, embeddings
from kgcn.settings import settings
from kgcn.support import resource


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Run a command line in a folder that holds the karate club."""
    monkeypatch.chdir(tmp_path)
    club = nx.relabel_nodes(nx.karate_club_graph(), lambda node: f"{node:03}")
    nx.to_pandas_edgelist(club).to_csv("edges.csv", index=False)
    sides = pd.Series(nx.get_node_attributes(club, "club"), name="label")
    sides[::2].rename_axis("node").to_csv("labels.csv")

    def run(line):
        code = main(line.split())
        return code, *capsys.readouterr()

    return run


@pytest.fixture
def offline(monkeypatch):
    """No data set can be had, and the tables are tiny."""

    def fail(*_):
        raise ConnectionError

    def tiny(*sections):
        small = {
            "datasets": ["tree"],
            "paper": {"H10": {"space": "H10"}},
            "tuned": {},
            "paper_changes": {"epochs": 2},
        }
        return settings(*sections) | (small if sections[0] == "table1" else {})

    monkeypatch.delenv("KGCN_DATA", raising=False)
    monkeypatch.setattr(downloads, "_download", fail)
    monkeypatch.setattr(embeddings, "settings", tiny)
    trials.dataset.cache_clear()


def test_classify(run, tmp_path):
    code, out, err = run(
        "classify edges.csv --labels labels.csv --space H4 --epochs 30 --out run --json"
    )
    assert code == 0
    assert "34 nodes, 78 edges" in err
    assert json.loads(out) == json.loads((tmp_path / "run/run.json").read_text())
    assert {"accuracy", "epochs", "factors"} <= set(json.loads(out))
    table = pd.read_csv("run/predictions.csv", dtype={"node": str}).set_index("node")
    assert list(table) == ["label", "probability"]
    assert (len(table), table["label"]["001"], table["label"]["033"]) == (34, "Mr. Hi", "Officer")

    code, out, err = run("classify edges.csv --labels labels.csv --out run")
    assert (code, out) == (1, "")
    assert "--overwrite" in err


def test_embed_writes_the_coordinates_that_it_reports(run):
    code, out, _ = run(
        "embed edges.csv --space H2xS2 --epochs 50 --objective relative-error --out run --json"
    )
    record, table = (
        json.loads(out),
        pd.read_csv("run/embedding.csv", dtype={"node": str}),
    )
    assert (code, record["nodes"], record["edges"]) == (0, 34, 78)
    points = torch.tensor(table.sort_values("node").iloc[:, 1:].to_numpy())
    squares = sum(
        kgcn.geometry.dist(x[:, None], x, factor["curvature"]) ** 2
        for x, factor in zip(points.split(2, 1), record["factors"], strict=True)
    )
    hops = torch.tensor(nx.floyd_warshall_numpy(nx.karate_club_graph(), weight=None))
    assert ((squares / hops**2 - 1)[hops > 0] ** 2).mean().item() == pytest.approx(
        record["distortion"]
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("classify nowhere.csv", "neither a file nor"),
        ("classify edges.csv", "--labels"),
        ("classify edges.csv --labels nowhere.csv", "nowhere.csv"),
        ("embed edges.csv --space H4(+1)", "wrong sign"),
        ("embed edges.csv --out edges.csv/run", "not a folder"),
        ("embed tree --weight 3", "no edge columns"),
        ("reproduce table9", "table2"),
        ("reproduce table1 --jobs 0", "at least 1"),
    ],
)
def test_bad_input_gets_a_short_message(run, line, message):
    code, out, err = run(line)
    assert (code, out) == (1, "")
    assert message in err.splitlines()[-1]


@pytest.mark.usefixtures("offline")
def test_reproduce_finishes_what_it_can_and_says_how_to_get_the_rest(run):
    code, out, err = run("reproduce --jobs 1 --out tables --json")
    assert code == 0
    assert list(json.loads(out)["tables"]) == ["table1"]
    assert "quick" in err
    assert downloads.sources()["address"]["cora_ml.npz"] in err
    row = pd.read_csv("tables/table1.csv").iloc[0]
    assert {"dataset", "space", "recipe", "value", "low", "high", "runs"} <= set(row.index)
    assert (row["published"], row["budget"]) == (0.0029, "quick")
    assert run("reproduce table2")[0] == 1


@pytest.mark.usefixtures("offline")
def test_reproduce_never_loses_a_table(run, tmp_path):
    assert run("reproduce table1 --jobs 1 --out tables")[0] == 0
    assert run("reproduce table1 --jobs 1 --out tables")[0] == 0  # the same again is no loss
    assert "--overwrite" in run("reproduce table1 --jobs 1 --out tables --full")[2]
    assert run("reproduce table1 --jobs 1 --out tables --full --overwrite")[0] == 0
    for folder in "tables", resource("data/results"):
        assert "never replace" in run(f"reproduce table1 --overwrite --out {folder}")[2]


@pytest.mark.usefixtures("benchmark_files")
def test_table2_on_real_data():
    plan = settings("table2") | {"datasets": ["citeseer"], "models": {"H": {"space": "H64"}}}
    plan |= {"splits": 2, "limits": {"epochs": 100}}
    seeds = settings("ppnp")["test_seeds"]
    row = accuracy.accuracies(trials.Runner(1), plan, seeds, tuning=False, title="").iloc[0]
    assert 70 < row["low"] <= row["value"] <= row["high"] < 80
