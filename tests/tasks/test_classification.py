import math
from dataclasses import replace
from types import SimpleNamespace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import torch

import kgcn
from kgcn import Graph, InputError
from kgcn.graphs.splits import stratified_split
from kgcn.tasks.training import PaperOptimizer, train


def classify(*args, **options):
    return kgcn.classify(*args, **{"epochs": 60, "baselines": False} | options)


@pytest.fixture(scope="module")
def graph():
    """Four loose communities, with five noisy features whose rows sum to zero."""
    random, labels = np.random.default_rng(0), np.arange(4).repeat(60)
    network = nx.planted_partition_graph(4, 60, 0.06, 0.01, seed=0)
    features = 2 * np.eye(5)[labels] + random.normal(size=(240, 5))
    features -= features.mean(1, keepdims=True)
    return Graph.from_edges(list(network.edges), 240, features=features, labels=labels)


@pytest.mark.parametrize("recipe", ["paper", "tuned"])
@pytest.mark.parametrize("space", ["H8", "S8", "E8", "H3xS2xE2"])
def test_learns_in_any_space(graph, space, recipe):
    result = classify(graph, space, recipe=recipe)
    assert result.accuracy > 0.8
    assert result.predictions.index.equals(graph.nodes)
    assert np.allclose(result.probabilities.sum(axis=1), 1)
    assert result.predictions["label"].equals(result.probabilities.idxmax(axis=1).rename("label"))
    start = kgcn.Space(space).curvatures.tolist()
    assert all((f["curvature"] != k) == bool(k) for f, k in zip(result.factors, start, strict=True))


@pytest.mark.parametrize("space", ["H8", "S8"])
def test_the_units_of_features_do_not_matter(graph, space):
    x = graph.features
    standard = classify(replace(graph, features=(x - x.mean(0)) / x.std(0)), space)
    for features in x, 1e4 * x, 1e4 * (x + 10), x * [1e6, 1, 1e-6, 1, 1]:
        found = classify(replace(graph, features=features), space)
        assert np.allclose(found.probabilities, standard.probabilities, atol=0.02)


def test_test_labels_cannot_leak(graph):
    split = stratified_split(graph.labels, 0)
    changed = np.array(graph.labels)
    changed[split.test] = (changed[split.test] + 1) % 4
    first, second = (
        classify(g, "H8", split=split) for g in (graph, replace(graph, labels=changed))
    )
    assert all(torch.equal(first.weights[key], second.weights[key]) for key in first.weights)
    assert second.accuracy < 0.2 < first.accuracy


def test_a_seed_repeats_and_leaves_global_state_alone(graph):
    before = torch.get_rng_state()
    first, again, other = (classify(graph, "H8", seed=seed, epochs=5) for seed in (1, 1, 2))
    assert first.probabilities.equals(again.probabilities)
    assert not first.probabilities.equals(other.probabilities)
    assert torch.equal(before, torch.get_rng_state())


def test_predictions_come_from_the_best_epoch(graph):
    result, split = classify(graph, "H8"), stratified_split(graph.labels, 0)
    right = result.predictions["label"].to_numpy() == np.array(graph.labels)
    assert right[split.stop].mean() == result.history["score"].max() == result.stopping_accuracy
    assert right[split.test].mean() == result.accuracy


@pytest.mark.parametrize(
    "network",
    [
        nx.path_graph(200),
        nx.balanced_tree(2, 12),
        nx.disjoint_union_all([nx.cycle_graph(3), nx.cycle_graph(3), nx.empty_graph(2)]),
        nx.cycle_graph(100_000),
    ],
    ids=["path", "deep tree", "triangles and isolated nodes", "large ring"],
)
def test_awkward_graphs_stay_finite(network):
    n, epochs = len(network), 40 if len(network) < 1000 else 3
    graph = Graph.from_edges(list(network.edges), n, labels=2 * np.arange(n) // n)
    result = classify(graph, "H4xS4", epochs=epochs)
    assert result.epochs == epochs
    assert np.isfinite(result.history).all(axis=None)
    assert np.isfinite(result.probabilities).all(axis=None)


@pytest.mark.parametrize(
    ("labels", "options", "message"),
    [
        (None, {}, "no labels"),
        (["a"] * 240, {}, "every label is a"),
        (..., {"space": "Q8"}, "H5|H10"),
        (..., {"recipe": "best"}, "paper"),
        (..., {"epochs": 0}, "epochs must be"),
        (..., {"epoch": 5}, "no 'epoch'"),
        (..., {"dropout": 1.0}, "dropout rate"),
        (..., {"seed": -1}, "seed"),
        (..., {"split": kgcn.NodeSplit([0], [1], [240])}, "labelled node"),
    ],
)
def test_errors_name_the_cause(graph, labels, options, message):
    with pytest.raises(InputError, match=message):
        classify(graph if labels is ... else replace(graph, labels=labels), **options)


def test_training_keeps_the_best_state_when_the_loss_blows_up():
    model, losses = torch.nn.ParameterList([torch.zeros(())]), iter([3, 1, 2, math.nan, 0])
    problem = SimpleNamespace(
        model=model,
        step=lambda: model[0].data.add_(1).item(),
        evaluate=lambda: (loss := next(losses), -loss),
    )
    training = train(problem, epochs=5, patience=5)
    assert (len(training.history), training.best_epoch, model[0].item()) == (3, 2, 2)


def test_the_optimiser_is_adam_with_gradient_descent_for_curvatures():
    def make():
        torch.manual_seed(0)
        model = kgcn.nn.KappaGCN(3, "H2xS2", 2)
        return model, lambda: model(torch.eye(3), torch.tensor([[0, 1], [1, 2]])).exp().sum()

    (ours, our_loss), (theirs, their_loss) = make(), make()
    optimizer = PaperOptimizer(ours, 0.01, 0.1, [ours.layers[0].weight], 0.5)
    groups = [
        {"params": [theirs.layers[0].weight], "weight_decay": 0.5},
        {"params": [theirs.head.weight, theirs.head.offset]},
    ]
    optimizers = torch.optim.Adam(groups, 0.01), torch.optim.SGD([theirs.space.raw], 0.1)
    for _ in range(5):
        optimizer.descend(our_loss())
        theirs.zero_grad()
        their_loss().backward()
        for each in optimizers:
            each.step()
    torch.testing.assert_close(ours.state_dict(), theirs.state_dict())


def test_text_labels_and_names_come_back():
    club = nx.relabel_nodes(nx.karate_club_graph(), lambda node: f"{node:03}")
    sides = pd.Series(nx.get_node_attributes(club, "club"))
    predictions = classify(kgcn.attach(kgcn.as_graph(club), labels=sides)).predictions
    assert (predictions["label"][sides.index] == sides).mean() > 0.9
