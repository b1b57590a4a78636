"""Link prediction: no leaks, calibrated probabilities, odd graphs and saved runs."""

import os
from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import torch

import kgcn
from kgcn import Graph, InputError, as_graph, predict_links
from kgcn.graphs.edge_splits import NonEdges, Pairs, keep_edges, split_edges
from kgcn.graphs.synthetic import torus, tree
from kgcn.tasks.link_training import LinkProblem

needs_data = pytest.mark.skipif(not os.environ.get("KGCN_DATA"), reason="KGCN_DATA is not set")


@pytest.fixture(scope="module")
def graph():
    """Points with noisy positions as features, joined to some of those nearby."""
    network = nx.random_geometric_graph(300, 0.13, seed=0)
    random, whole = np.random.default_rng(0), as_graph(nx.Graph(network.edges))
    positions = np.array([network.nodes[node]["pos"] for node in whole.nodes])
    features = np.tile(positions, 2) + random.normal(0, 0.1, (len(whole), 4))
    return replace(keep_edges(whole, random.random(len(whole.edges)) < 0.6), features=features)


def with_other_edges(split, part):
    """The same training graph, held out from a graph whose `part` has quite different edges."""
    taken = np.concatenate([split.train.edges, split.validation.ends, split.test.ends])
    absent = NonEdges(Graph.from_edges(taken, len(split.train)))
    fresh = absent[np.random.default_rng(1).choice(absent.count, 100, replace=False)]
    other = replace(split, **{part: Pairs.of(fresh[:50], fresh[50:])})
    held = [pairs.ends[pairs.linked] for pairs in (other.validation, other.test)]
    edges = np.concatenate([split.train.edges, *held])
    return Graph.from_edges(edges, split.train.nodes, features=split.train.features), other


RECIPES = [{}, {"recipe": "paper", "degrees": True}, {"layer": "kappa", "depth": 2}]


@pytest.mark.parametrize("options", RECIPES)
def test_changing_the_test_edges_changes_no_weight(graph, options):
    split = split_edges(graph, seed=0)
    other_graph, other_split = with_other_edges(split, "test")
    first = predict_links(graph, "H4xS4", epochs=15, **options)
    second = predict_links(other_graph, "H4xS4", split=other_split, epochs=15, **options)
    assert first.weights.keys() == second.weights.keys()
    assert all(torch.equal(value, second.weights[name]) for name, value in first.weights.items())
    assert first.roc_auc > second.roc_auc + 0.2


@pytest.mark.parametrize("options", RECIPES)
def test_validation_edges_only_choose_the_epoch_and_calibrate(graph, options, monkeypatch):
    step, states = LinkProblem.step, []

    def recorded(problem):
        loss = step(problem)
        states.append(torch.cat([p.detach().flatten() for p in problem.model.parameters()]))
        return loss

    monkeypatch.setattr(LinkProblem, "step", recorded)
    other_graph, other_split = with_other_edges(split_edges(graph, seed=0), "validation")
    first = predict_links(graph, "H4xS4", epochs=10, **options)
    second = predict_links(other_graph, "H4xS4", split=other_split, epochs=10, **options)
    assert torch.equal(torch.stack(states[:10]), torch.stack(states[10:]))
    for name in first.weights:
        assert not name.startswith("evidence") or torch.equal(
            first.weights[name], second.weights[name]
        )
    assert not torch.equal(first.weights["calibration"], second.weights["calibration"])


@pytest.mark.parametrize("layer", ["hgcn", "kappa"])
def test_the_geometry_alone_learns(graph, layer):
    result = predict_links(graph, "H3xS2xE2", layer=layer, evidence=False, epochs=60)
    assert result.roc_auc == result.parts["geometry"] > 0.93
    assert result.history["stopping_loss"].min() < 0.7 * result.history["stopping_loss"].iloc[0]
    assert [factor["curvature"] for factor in result.factors][:2] != [-1, 1]


@pytest.mark.parametrize(
    "network",
    [
        nx.powerlaw_cluster_graph(500, 4, 0.6, seed=0),
        nx.planted_partition_graph(8, 50, 0.2, 0.005, seed=0),
        nx.Graph(nx.grid_2d_graph(25, 25).edges),
        nx.Graph(nx.bipartite.random_graph(150, 150, 0.05, seed=0).edges),
    ],
    ids=["hubs", "communities", "grid", "bipartite"],
)
def test_the_default_is_as_good_as_adamic_adar_without_features(network):
    result = predict_links(network)
    assert result.roc_auc >= result.baselines["adamic_adar"]


@pytest.mark.parametrize("evidence", [True, False])
def test_probabilities_are_calibrated(evidence):
    network = nx.planted_partition_graph(5, 150, 0.12, 0.01, seed=0)
    test = predict_links(network, evidence=evidence, epochs=8).pairs.query("part == 'test'")
    sides = test.groupby(test["probability"] > 0.5)[["probability", "linked"]].mean()
    assert (sides["probability"] - sides["linked"]).abs().max() < 0.06
    assert np.ptp(sides["linked"]) > 0.3


def test_a_seed_repeats_and_leaves_global_state_alone(graph):
    state = torch.random.get_rng_state()
    first, again, other = (predict_links(graph, seed=seed, epochs=5) for seed in (1, 1, 2))
    assert first.pairs.equals(again.pairs) and not first.embedding.equals(other.embedding)
    assert torch.equal(state, torch.random.get_rng_state())


def test_the_units_of_the_features_do_not_matter(graph):
    huge = replace(graph, features=1e4 * (graph.features - graph.features.mean(0)))
    first, second = (predict_links(g, epochs=20) for g in (graph, huge))
    assert first.parts == pytest.approx(second.parts, abs=0.005)


@pytest.mark.parametrize("options", [{}, {"aggregation": "node", "attention": True, "depth": 2}])
@pytest.mark.parametrize(
    "odd",
    [
        Graph.from_edges([(0, 1), (1, 2), (0, 2), (3, 4), (4, 5), (3, 5)], 8),
        Graph.from_edges([(i, i + 1) for i in range(199)], 200, weights=np.arange(199) % 3),
        tree(2, 7),
    ],
    ids=["triangles and isolated nodes", "path with zero weights", "tree"],
)
def test_odd_graphs_give_finite_results_for_every_node(odd, options):
    result = predict_links(odd, "H2xS2", epochs=30, learning_rate=0.3, **options)
    assert result.epochs == 30 and np.isfinite(result.embedding.to_numpy()).all()
    everyone = result.predict([(0, node) for node in range(len(odd))])
    assert everyone["probability"].between(0, 1).all()


@pytest.mark.parametrize("kind", ["dense", "none", "geometry alone"])
def test_a_saved_run_scores_any_pair_as_before(graph, kind, tmp_path):
    names = pd.Index([f"=n{i:03}" for i in range(len(graph))], name="node")
    weights = np.random.default_rng(0).random(len(graph.edges))
    named = replace(
        graph, nodes=names, weights=weights, features=graph.features if kind == "dense" else None
    )
    result = predict_links(named, "H2xS2", epochs=10, evidence=kind != "geometry alone")
    result.save(tmp_path)
    loaded = kgcn.load(tmp_path)
    assert loaded.to_json() == result.to_json()
    np.testing.assert_allclose(
        loaded.predict(loaded.pairs)["probability"], result.pairs["probability"]
    )
    both_ways = loaded.predict([("=n001", "=n200"), ("=n200", "=n001")])["probability"]
    assert both_ways[0] == pytest.approx(both_ways[1])
    assert loaded.predict([]).empty
    with pytest.raises(InputError, match="no node 'absent'"):
        loaded.predict([("=n001", "absent")])
    with pytest.raises(InputError, match="pairs of node names"):
        loaded.predict(["=n001", "=n002"])


def test_the_embedding_is_the_one_that_scores_the_pairs(graph):
    result = predict_links(graph, "H4", recipe="paper", epochs=10)
    x, y = (
        torch.tensor(result.embedding.loc[result.pairs[end]].to_numpy())
        for end in ("source", "target")
    )
    distances = kgcn.geometry.dist(x, y, result.factors[0]["curvature"]).numpy()
    weight, offset = result.weights["calibration"].tolist()
    logits = weight * (2 - distances**2) + offset
    np.testing.assert_allclose(result.pairs["probability"], 1 / (1 + np.exp(-logits)))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"layer": "gat"}, "'kappa' or 'hgcn'"),
        ({"hide": 2}, "from 0 to 1"),
        ({"epochs": 0}, "at least 1"),
        ({"space": "Q8"}, "not a space"),
        ({"split": split_edges(torus(50, 0.3), 0)}, "the graph's nodes"),
    ],
)
def test_bad_options_are_refused(graph, options, message):
    with pytest.raises(InputError, match=message):
        predict_links(graph, **options)


@needs_data
def test_cora_beats_its_baselines():
    result = predict_links(kgcn.load_dataset("cora"))
    assert result.roc_auc > max(0.95, *result.baselines.values())
