"""Sampled neighbourhoods, and the large-graph paths that use them."""

from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
import torch
from torch.testing import assert_close

import kgcn
from kgcn.graphs.edge_splits import split_edges
from kgcn.graphs.synthetic import society, tree
from kgcn.nn.propagation import pagerank
from kgcn.settings import recipe_settings
from kgcn.tasks import distortion, race
from kgcn.tasks.batches import FANOUT, Walks, batch_size, sampled_field
from kgcn.tasks.features import graph_adjacency
from kgcn.tasks.links import link_problem


def weighted_with_a_loner():
    edges = society(60).edges
    weights = np.random.default_rng(0).exponential(size=len(edges)) * (np.arange(len(edges)) > 3)
    return kgcn.Graph.from_edges(edges, 61, weights=weights)


@pytest.mark.parametrize("teleport", [0.15, 0.75, 1.0])
def test_walks_estimate_pagerank(teleport):
    a, nodes = graph_adjacency(weighted_with_a_loner()), np.array([60, 0, 7, 7])
    met, block = Walks(a, teleport, 5000)(nodes, np.random.default_rng(0))
    exact = pagerank(a, torch.eye(61), teleport)[nodes]
    assert_close(block @ torch.eye(61)[met], exact, atol=0.01, rtol=0)


def test_a_hub_hears_all_its_neighbours_in_time():
    a, random = graph_adjacency(tree(35, 1), symmetric=False), np.random.default_rng(0)
    fields = [sampled_field(a, np.array([0]), 1, random, 0, 0.0) for _ in range(400)]
    assert {len(inputs) for inputs, _ in fields} == {FANOUT + 1}
    mean = sum((square @ torch.eye(36)[inputs])[0] for inputs, square in fields) / 400
    assert_close(mean, torch.full([36], 1 / 36), atol=0.007, rtol=0)


def test_a_batch_never_shows_the_layers_an_edge_that_it_asks_for():
    split = split_edges(society(300), 0)
    recipe = recipe_settings("link", "tuned", batch=100, depth=2)
    _, a, pairs = link_problem(split, "H2", recipe, 0)[0].lesson()
    seen, asked = a @ torch.eye(a.shape[1]), pairs.ends[pairs.linked].T
    assert 70 < pairs.linked.sum() == (~pairs.linked).sum() < 130
    assert not seen[*asked].any() and not seen.T[*asked].any()
    assert_close(seen.sum(1)[asked[0]], torch.ones(asked.shape[1]))


def test_batches_are_chosen_by_size():
    small, large = society(100), tree(300_000, 1)
    assert batch_size(small, {"batch": 0}, 10**6, 50) == batch_size(large, {}, 10**6, 50) == 0
    assert batch_size(small, {"batch": 7}, 10**6, 50) == 7
    assert batch_size(large, {"batch": 0}, 6400, 50) == 100
    assert (
        batch_size(replace(large, features=np.ones((len(large), 1))), {"batch": 0}, 3200, 50) == 50
    )


def test_a_sampled_classifier_does_as_well_as_the_whole_graph_and_repeats():
    graph, options = society(3000), {"epochs": 30, "opinions": False, "teleport": 0.15}
    whole, sampled, again = (
        kgcn.classify(graph, "H8", baselines=False, refit=False, **options, **batch)
        for batch in ({}, {"batch": 64}, {"batch": 64})
    )
    assert sampled.accuracy > max(0.85, whole.accuracy - 0.04)
    assert sampled.probabilities.equals(again.probabilities)


@pytest.mark.parametrize(
    ("network", "space", "most"),
    [
        (nx.balanced_tree(3, 5), "H6", 0.003),
        (nx.grid_2d_graph(20, 20, periodic=True), "S3xS3", None),
        (nx.disjoint_union(nx.path_graph(300), nx.empty_graph(30)), "E2", 0.001),
    ],
)
def test_nodes_outside_the_core_find_their_places_and_their_neighbours(
    network, space, most, monkeypatch
):
    graph = kgcn.as_graph(network)
    most = most or 1.2 * kgcn.embed(graph, space, epochs=150).distortion  # from all pairs
    monkeypatch.setattr(distortion, "MAX_PAIRS", 1000)
    monkeypatch.setattr(race, "CORE", 130)
    result = kgcn.embed(graph, space, epochs=150)
    points = torch.tensor(result.embedding.to_numpy())
    exact = distortion.measure(graph, points, result.geometry())
    assert exact["distortion"] < most and exact["mean_average_precision"] > 0.95


@pytest.mark.parametrize("task", ["classify", "link"])
def test_a_trial_can_spell_out_a_recipe_whose_batch_is_left_open(task):
    recipe = recipe_settings(task, "tuned")
    assert recipe["batch"] == 0 and recipe_settings(task, "tuned", **recipe) == recipe
