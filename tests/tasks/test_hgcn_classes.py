"""Classes by the HGCN layer, and the baselines that stand beside every accuracy."""

from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import torch
from torch.testing import assert_close

import kgcn
from kgcn import InputError, classify
from kgcn.graphs.splits import stratified_split
from kgcn.nn import HGCN
from kgcn.tasks.classifiers import square_field
from kgcn.tasks.features import graph_adjacency


@pytest.fixture(scope="module")
def graph():
    """Four communities whose features are a weak hint."""
    network, truth = nx.planted_partition_graph(4, 75, 0.1, 0.005, seed=0), np.arange(4).repeat(75)
    features = np.eye(5)[truth] + np.random.default_rng(0).normal(0, 0.7, (300, 5))
    return kgcn.Graph.from_edges(
        list(network.edges), 300, features=features, labels=pd.Categorical(truth)
    )


def test_the_graph_adds_to_the_features(graph, tmp_path):
    result = classify(graph, "H3xS2xE2", layer="hgcn", epochs=100)
    assert result.accuracy > 0.9 > 0.75 > result.baselines["features_only"] > 0.4
    assert result.baselines["commonest_class"] == 0.25
    assert "features only" in repr(result)
    result.save(tmp_path)
    assert kgcn.load(tmp_path).to_json() == result.to_json()


@pytest.mark.parametrize("options", [{}, {"layer": "hgcn"}, {"layer": "hgcn", "recipe": "paper"}])
def test_changing_the_test_labels_changes_no_weight(graph, options):
    split, codes = stratified_split(graph.labels, 0), graph.labels.codes.copy()
    codes[split.test] = (codes[split.test] + 1) % 4
    first, second = (
        classify(g, "H4xS4", split=split, epochs=20, baselines=False, **options)
        for g in (graph, replace(graph, labels=pd.Categorical(codes)))
    )
    assert all(torch.equal(value, second.weights[name]) for name, value in first.weights.items())
    assert first.accuracy != second.accuracy


def test_the_stopping_labels_give_no_gradient(graph):
    split, codes = stratified_split(graph.labels, 0), graph.labels.codes.copy()
    codes[split.stop] = (codes[split.stop] + 1) % 4
    first, second = (
        classify(g, "H4", layer="hgcn", split=split, epochs=10, baselines=False).history
        for g in (graph, replace(graph, labels=pd.Categorical(codes)))
    )
    assert first["training_loss"].equals(second["training_loss"])
    assert not first["stopping_loss"].equals(second["stopping_loss"])


def test_the_baselines_do_not_disturb_the_model(graph):
    first, second = (classify(graph, "H4", epochs=5, baselines=wanted) for wanted in (True, False))
    assert first.probabilities.equals(second.probabilities) and not second.baselines


def test_a_graph_without_features_has_one_baseline(graph):
    result = classify(replace(graph, features=None), "H4", layer="hgcn", degrees=True, epochs=3)
    assert list(result.baselines) == ["commonest_class"]


@pytest.mark.parametrize("depth", [1, 2])
def test_training_on_the_receptive_field_is_exact(graph, depth):
    model = HGCN(5, "H2xS2", 4, depth=depth, attention=True).double()
    x, nodes = torch.tensor(graph.features).double() / 3, torch.tensor([200, 7])
    a = graph_adjacency(graph, symmetric=False, dtype=torch.float64)
    inputs, square, places = square_field(a, nodes, depth)
    assert len(inputs) < 200
    part, whole = model(x[inputs], square)[places], model(x, a)[nodes]
    assert_close(part, whole)
    assert_close(*(torch.autograd.grad(y.sum(), list(model.parameters())) for y in (part, whole)))


def test_an_unknown_layer_is_refused(graph):
    with pytest.raises(InputError, match="'kappa' or 'hgcn'"):
        classify(graph, layer="gat")
