"""The simple scores equal their definitions."""

from dataclasses import replace

import networkx as nx
import numpy as np
import torch
from sklearn.metrics import roc_auc_score
from sklearn.metrics.pairwise import cosine_similarity

from kgcn import as_graph
from kgcn.tasks import neighbourhoods
from kgcn.tasks.link_training import roc_auc
from kgcn.tasks.neighbourhoods import measure_held_out, measure_pairs

NETWORK = nx.disjoint_union(nx.gnm_random_graph(40, 70, seed=0), nx.empty_graph(2))
PAIRS = np.array(list(nx.non_edges(NETWORK)))


def test_measures_match_networkx_and_dense_algebra():
    x = np.random.default_rng(0).normal(size=(42, 70)).astype(np.float32)
    found = measure_pairs(as_graph(NETWORK), torch.from_numpy(x), 3, PAIRS)
    a, hops = nx.to_numpy_array(NETWORK), nx.floyd_warshall_numpy(NETWORK)
    root = np.diag(a.sum(1).clip(1) ** -0.5)
    mean, centred = (a + np.eye(42)) / (a.sum(1, keepdims=True) + 1), x - x.mean(0)
    expected = {
        "adamic_adar": [s for *_, s in nx.adamic_adar_index(NETWORK, PAIRS.tolist())],
        "allocation": [s for *_, s in nx.resource_allocation_index(NETWORK, PAIRS.tolist())],
        "three_steps": (a @ root @ a @ root @ a)[*PAIRS.T],
        "nearness": 1 / hops[*PAIRS.T],
        "smoothed_once": cosine_similarity(mean @ centred)[*PAIRS.T],
        "smoothed_twice": cosine_similarity(mean @ mean @ centred)[*PAIRS.T],
        "closest_feature": -abs(x[PAIRS[:, 0], 3] - x[PAIRS[:, 1], 3]),
    }
    for name, values in expected.items():
        np.testing.assert_allclose(found[name], values, atol=1e-5, err_msg=name)


def test_folding_wide_features_keeps_the_similarities(monkeypatch):
    graph = as_graph(nx.watts_strogatz_graph(600, 6, 0.1, seed=0))
    pairs = np.stack([np.arange(300), np.arange(300) + np.arange(300) % 20 + 1], 1)
    exact = measure_held_out(graph, pairs)[2]["smoothed_twice"]
    monkeypatch.setattr(neighbourhoods, "WIDTH", 256)
    assert 0 < (measure_held_out(graph, pairs)[2]["smoothed_twice"] - exact).abs().mean() < 0.05


def test_the_closest_feature_is_found():
    features = np.random.default_rng(0).normal(size=(100, 5))
    features[:, 2] = np.arange(100)
    assert measure_held_out(replace(as_graph(nx.path_graph(100)), features=features), PAIRS)[1] == 2


def test_roc_auc_matches_scikit_learn_with_ties():
    random = np.random.default_rng(0)
    linked = random.random(500) < 0.3
    scores = random.integers(5, size=500) + linked
    assert np.isclose(roc_auc(scores, linked), roc_auc_score(linked, scores))
