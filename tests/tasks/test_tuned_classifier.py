import os
from dataclasses import replace
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
import torch
from sklearn.ensemble import RandomForestClassifier

import kgcn
from kgcn.graphs.splits import stratified_split
from kgcn.nn import KappaPageRank
from kgcn.tasks.feature_models import fit_rows, row_logits


def planted(inside, outside, kind="dense", seed=0):
    labels, random = np.arange(400) // 200, np.random.default_rng(seed)
    rates = np.where(np.arange(200) % 2 == labels[:, None], 0.05, 0.02)
    features = {
        "dense": random.normal(size=(400, 6)) + 0.5 * labels[:, None],
        "words": sp.csr_array(random.random((400, 200)) < rates, dtype=float),
        "none": None,
    }[kind]
    graph = kgcn.as_graph(nx.planted_partition_graph(2, 200, inside, outside, seed=seed))
    return replace(graph, features=features, labels=pd.Categorical(labels))


@pytest.mark.parametrize("kind", ["dense", "words", "none"])
@pytest.mark.parametrize("links", [(0.06, 0.003), (0.003, 0.06)], ids=["alike", "opposite"])
def test_it_learns_however_the_classes_link(links, kind):
    assert kgcn.classify(planted(*links, kind), "H4", epochs=40).accuracy > 0.9


def test_a_tiny_graph_without_features():
    club = nx.karate_club_graph()
    sides = dict(club.nodes(data="club"))
    graph = kgcn.attach(kgcn.as_graph(club), labels={n: sides[n] for n in range(0, 34, 3)})
    assert (kgcn.classify(graph, dim=4).predictions["label"] == list(sides.values())).sum() >= 30


@pytest.mark.parametrize("seed", range(3))
def test_a_few_labels_and_no_features_split_the_karate_club(seed):
    club = nx.karate_club_graph()
    sides = pd.Series(nx.get_node_attributes(club, "club"))
    result = kgcn.classify(kgcn.attach(kgcn.as_graph(club), labels=sides[::2]), "H4", seed=seed)
    assert (result.predictions["label"] == sides)[1::2].sum() >= 15


def test_useless_edges_do_no_harm():
    graph = planted(0.03, 0.03)
    x = np.random.default_rng(0).normal(size=(400, 2))
    graph = replace(graph, features=x, labels=pd.Categorical(x.prod(1) > 0))
    result = kgcn.classify(graph, "H4", epochs=40)
    assert result.accuracy >= result.baselines["features_only"] - 0.02 > 0.85


@pytest.mark.parametrize("kind", ["dense", "words"])
@pytest.mark.parametrize(
    "options", [{}, {"recipe": "paper", "depth": 3}, {"layer": "hgcn", "degrees": True}]
)
def test_a_saved_model_classifies_its_own_graph_and_a_new_one(kind, options, tmp_path):
    graph, other = planted(0.06, 0.003, kind), planted(0.06, 0.003, kind, seed=1)
    result = kgcn.classify(graph, "H2xS2", epochs=60, **options)
    result.save(tmp_path)
    loaded, state = kgcn.load(tmp_path), torch.get_rng_state()
    pd.testing.assert_frame_equal(loaded.predict(replace(graph, labels=None)), result.predictions)
    assert (loaded.predict(other)["label"] == np.array(other.labels)).mean() > 0.85
    assert torch.equal(state, torch.get_rng_state())


def test_a_model_that_knows_its_nodes_names_still_serves_a_new_graph():
    def wordy(size, seed):
        labels = np.arange(2 * size) // size
        rates = np.where(np.arange(200) % 2 == labels[:, None], 0.05, 0.02)
        words = sp.csr_array(np.random.default_rng(seed).random(rates.shape) < rates, dtype=float)
        graph = kgcn.as_graph(nx.planted_partition_graph(2, size, 6 / size, 1 / size, seed=seed))
        return replace(graph, features=words, labels=pd.Categorical(labels))

    graph, other = wordy(900, 0), wordy(200, 1)
    result = kgcn.classify(graph, "H4", epochs=10)
    assert "wider.graph" in result.weights
    pd.testing.assert_frame_equal(result.predict(graph), result.predictions)
    assert (result.predict(other)["label"] == np.array(other.labels)).mean() > 0.9


def test_facebook_pages_from_a_tenth_of_their_labels():
    folder = Path(os.environ.get("KGCN_DATA", "")).parent / "user-files"
    if not folder.is_dir():
        pytest.skip("needs the user-files folder beside KGCN_DATA")
    pages = pd.read_csv(folder / "facebook_target.csv", index_col="id")["page_type"]
    known = pages.sample(frac=0.1, random_state=0)
    graph = kgcn.read_graph(folder / "facebook_edges.csv", folder / "facebook.json")
    found = kgcn.classify(kgcn.attach(graph, labels=known), "E16").predictions["label"]
    assert (pages == found.to_numpy()).drop(known.index).mean() >= 0.93


def test_a_model_without_features_refuses_a_new_graph():
    graph = planted(0.06, 0.003, "none")
    with pytest.raises(kgcn.InputError, match="without features"):
        kgcn.classify(graph, "H4", epochs=2).predict(graph)


def test_partial_labels_are_all_used_but_only_after_the_scoring():
    graph = planted(0.02, 0.01, "words")
    labels = graph.labels.copy()
    labels[::2] = None
    graph = replace(graph, labels=labels)
    default = kgcn.classify(graph, "H4", epochs=30)
    fixed = kgcn.classify(graph, "H4", epochs=30, split=stratified_split(labels, 0))
    assert (default.refitted, fixed.refitted) == (True, False)
    assert default.held_out.equals(fixed.held_out)
    assert default.accuracy == default.held_out.query("part == 'test'")["right"].mean()
    known = (default.predictions["label"] == np.array(labels)).sum()
    assert known > (fixed.predictions["label"] == np.array(labels)).sum()
    pd.testing.assert_frame_equal(default.predict(graph), default.predictions)


def test_the_stored_forest_votes_as_scikit_learns_does():
    random = np.random.default_rng(0)
    x, y = random.normal(size=(300, 4)).astype(np.float32), random.choice([0, 2, 3], 200)
    theirs = RandomForestClassifier(50, max_samples=200, random_state=3).fit(x[:200], y)
    votes = np.exp(row_logits(fit_rows(x[:200], y, 4, seed=3), x, 4)) * 52 - 0.5
    np.testing.assert_allclose(votes[:, [0, 2, 3]], 50 * theirs.predict_proba(x), atol=1e-9)


def test_every_parameter_of_the_network_gets_a_gradient():
    model, edges = KappaPageRank(3, "H2xS2xK2", 4), torch.tensor([[0, 1, 1, 2], [1, 0, 2, 1]])
    model(torch.eye(3), edges).square().sum().backward()
    assert all(p.grad.isfinite().all() and p.grad.any() for p in model.parameters())
