"""The committed results are full runs, and meet the standards that the docs claim for them."""

import pandas as pd
import pytest

import kgcn
from kgcn.experiments.summaries import committed, published
from kgcn.reproductions.accuracy import statistics_trial
from kgcn.reproductions.reproduce import TABLES


@pytest.mark.parametrize("name", TABLES)
def test_every_table_is_committed_in_full(name):
    assert set(committed(name)["budget"]) == {"full"}


def test_table2_is_close_to_the_paper():
    rows = committed("table2").query("recipe == 'paper'")
    assert len(rows) == 20
    assert (rows["runs"] >= 10).all()
    allowed = rows["dataset"].map(lambda name: 1.2 if name == "pubmed" else 0.7)
    assert (rows["value"] >= rows["published"] - allowed).all()


def test_table1_ranks_the_geometries_as_the_paper_does():
    rows = committed("table1")
    paper = rows.query("recipe == 'paper'")
    assert len(paper) == 24
    for name, column in paper.set_index("model").groupby("dataset"):
        flat = column["value"][["GCN (linear)", "GCN (ReLU)"]].min()
        assert column["value"]["H10" if name == "tree" else "S10"] < flat
        assert column["value"].min() <= 1.15 * column["published"].min()
    for _, column in rows.query("recipe == 'tuned' and not model.str.endswith('^4')").groupby(
        "dataset"
    ):
        assert column["value"].max() <= 1.02 * column.query("space == 'E10'")["value"].min()


@pytest.mark.usefixtures("benchmark_files")
@pytest.mark.parametrize("name", ["citeseer", "cora_ml", "pubmed", "ms_academic"])
def test_table3_counts_are_exact(name):
    graph, printed = kgcn.load_dataset(name), published("table3").set_index("dataset").loc[name]
    counts = len(graph.labels.categories), graph.features.shape[1], len(graph), len(graph.edges)
    assert counts == tuple(printed[["classes", "features", "nodes", "edges"]])
    if len(graph) < 3000:
        assert round(statistics_trial(graph)["mean_path"], 2) == printed["mean_path"]


def test_free_points_are_far_below_the_published_distortions():
    found = committed("table1").query("model == 'auto'").set_index("dataset")["value"]
    assert (found <= pd.Series({"tree": 0.0003, "torus": 0.026, "sphere": 0.019})).all()
    found = committed("real-graphs").query("model == 'auto'").set_index("dataset")["value"]
    limits = {"cities": 0.0033, "cs_phds": 0.03, "power": 0.025, "facebook": 0.03}
    assert (found <= pd.Series(limits)).all()


def test_the_tuned_classifier_is_accurate_in_every_geometry():
    worst = committed("table2").query("recipe == 'tuned'").groupby("dataset", sort=False)["value"]
    limits = {"citeseer": 77.0, "cora_ml": 86.0, "pubmed": 80.5, "ms_academic": 93.5}
    assert (worst.min() >= pd.Series(limits)).all()
