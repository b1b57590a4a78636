import json
from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import torch

import kgcn
from kgcn.cli.app import main
from kgcn.graphs.splits import stratified_split
from kgcn.search.spaces import SHAPES, candidate_spaces


@pytest.fixture(scope="module")
def graph():
    labels = np.arange(150) // 50
    features = np.random.default_rng(0).normal(size=(150, 5)) + np.eye(5)[labels]
    found = kgcn.as_graph(nx.planted_partition_graph(3, 50, 0.2, 0.02, seed=0))
    return replace(found, features=features, labels=pd.Categorical(labels))


@pytest.mark.parametrize("dim", [1, 2, 3, 5, 10, 17, 64])
@pytest.mark.parametrize("verdict", SHAPES)
def test_candidates_have_the_dimension_asked_for(dim, verdict):
    spaces = candidate_spaces(dim, verdict)
    assert {kgcn.Space(space).dim for space in spaces} == {dim}
    assert f"K{dim}" in spaces


@pytest.mark.parametrize(
    ("network", "kinds"),
    [
        (nx.balanced_tree(3, 3), {"H"}),
        (nx.cycle_graph(30), {"S"}),
        (nx.path_graph(30), {"E"}),
        (nx.rooted_product(nx.cycle_graph(12), nx.balanced_tree(2, 2), 0), {"H", "S"}),
    ],
)
def test_known_graphs_get_their_geometry(network, kinds):
    found = kgcn.search_space(network, "embed", 6, epochs=500)
    assert {factor.kind for factor in kgcn.Space(found.best).factors} == kinds
    assert ("does not help" in found.verdict) == (kinds == {"E"})
    assert found.candidates.loc["E6", "round"] == "final"


@pytest.mark.parametrize("task", [kgcn.embed, kgcn.classify, kgcn.predict_links])
@pytest.mark.parametrize("recipe", ["paper", "tuned"])
def test_auto_is_the_run_that_naming_its_space_gives(graph, task, recipe):
    auto = task(graph, dim=4, epochs=10, recipe=recipe)
    assert auto.embedding.equals(task(graph, auto.space, epochs=10, recipe=recipe).embedding)
    assert auto.choice in repr(auto)


def test_test_labels_do_not_steer_the_search(graph):
    split, labels = stratified_split(graph.labels, 0), graph.labels.copy()
    labels[split.test] = 0
    first, second = (
        kgcn.search_space(g, "classify", 4, split=split, epochs=15)
        for g in (graph, replace(graph, labels=labels))
    )
    assert first.candidates.equals(second.candidates)


def test_test_edges_do_not_steer_the_search(graph):
    split = kgcn.split_edges(graph, 0, 0.1, 0.1)
    other = replace(split, test=replace(split.test, linked=~split.test.linked))
    first, second = (
        kgcn.search_space(g, "link", 4, split=s, epochs=10)
        for g, s in ((graph, split), (split.train, other))
    )
    assert first.candidates.equals(second.candidates)


def test_a_search_leaves_the_random_state_alone(graph):
    state = torch.get_rng_state()
    kgcn.search_space(graph, "classify", 4, epochs=5)
    assert torch.equal(state, torch.get_rng_state())


@pytest.mark.parametrize(
    ("options", "message"),
    [({"task": "cluster"}, "embed, classify, link"), ({"dim": 0}, "least 1")],
)
def test_bad_requests(graph, options, message):
    with pytest.raises(kgcn.InputError, match=message):
        kgcn.search_space(graph, **options)


def test_the_command(tmp_path, capsys):
    nx.write_edgelist(nx.balanced_tree(2, 4), path := tmp_path / "tree.txt", data=False)
    out = tmp_path / "out"
    assert main(f"search {path} --task embed --dim 2 --epochs 200 --json --out {out}".split()) == 0
    record = json.loads(capsys.readouterr().out)
    assert record["best"] == kgcn.load(out).best == "H2"
    spaces = [row["space"] for row in record["candidates"]]
    assert spaces == list(pd.read_csv(out / "candidates.csv")["space"])
    assert record == json.loads(kgcn.load(out).to_json())
