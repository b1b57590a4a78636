"""Distances, nearest neighbours and likeliest links, against brute force."""

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import torch

import kgcn
from kgcn import InputError
from kgcn.tasks import ranking

NETWORK = nx.relabel_nodes(nx.karate_club_graph(), lambda node: f"{node:03}")


@pytest.fixture(scope="module")
def embedded():
    return kgcn.embed(NETWORK, "H2xS2", epochs=20)


@pytest.fixture(scope="module")
def linked():
    return kgcn.predict_links(NETWORK, "H2xS2", epochs=10)


@pytest.mark.parametrize("block", [7, 50, 120, 10**6])
def test_the_size_of_a_block_changes_nothing(block, monkeypatch):
    monkeypatch.setattr(ranking, "BLOCK", block)
    table, queries = np.random.default_rng(0).random((50, 50)), np.array([3, 49, 3, 0, 8])

    def score(pairs):
        assert len(pairs) <= block
        return table[*pairs.T]

    ends, scores = ranking.best_partners(queries, 50, 9, score)
    np.fill_diagonal(table, -1)
    assert ends.tolist() == [[i, j] for i in queries for j in np.argsort(-table[i])[:9]]
    assert (scores == table[*ends.T]).all()


def test_neighbours_are_the_nearest(embedded):
    points = torch.tensor(embedded.embedding.to_numpy())
    distances = pd.Series(embedded.geometry().dist(points[7], points), embedded.embedding.index)
    expected, found = distances.drop("007").nsmallest(5), embedded.neighbours("007", top=5)
    assert found["target"].tolist() == list(expected.index)
    np.testing.assert_allclose(found["distance"], expected)
    pd.testing.assert_frame_equal(embedded.distances(found), found)
    assert len(embedded.neighbours(["007", "001"], top=99)) == 2 * 33
    assert embedded.distances([]).empty


def test_neighbours_stay_in_their_component():
    triangles = nx.disjoint_union(nx.cycle_graph(3), nx.cycle_graph(3))
    assert set(kgcn.embed(triangles, "E2", epochs=10).neighbours(4)["target"]) == {3, 5}


def test_likeliest_links_are_the_best_of_those_that_the_graph_lacks(linked):
    nodes = list(NETWORK)
    found = linked.likeliest_links(nodes, top=3)
    absent = linked.predict([(a, b) for a in nodes for b in nx.non_neighbors(NETWORK, a)])
    best = absent.groupby("source", sort=False)["probability"].nlargest(3)
    np.testing.assert_allclose(found["probability"], best)
    every = linked.likeliest_links(nodes, top=99)
    assert len(every) == len(absent)
    assert not any(map(NETWORK.has_edge, every["source"], every["target"], strict=True))


def test_bad_questions_are_refused(embedded):
    with pytest.raises(InputError, match=r"no node '7'.* like '000'"):
        embedded.neighbours("7")
    with pytest.raises(InputError, match="at least 1"):
        embedded.neighbours("007", top=0)
    with pytest.raises(InputError, match="No colour is for a node"):
        embedded.plot(pd.Series(range(34)))


def test_colours_are_matched_by_name(embedded):
    clubs = pd.Series(nx.get_node_attributes(NETWORK, "club"))
    forms = clubs.tolist(), clubs[::-1], clubs[::-1].to_dict()
    first, *others = (embedded.plot(c).axes[0].collections[-1].get_facecolors() for c in forms)
    assert len(np.unique(first[:, :3], axis=0)) == 2
    assert all((first == other).all() for other in others)
    plt.close("all")
