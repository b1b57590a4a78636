"""Edge splits leak nothing, and non-edges are drawn evenly in linear memory."""

from itertools import combinations

import networkx as nx
import numpy as np
import pytest

from kgcn import Graph, InputError, as_graph
from kgcn.graphs.edge_splits import EdgeSplit, NonEdges, Pairs, split_edges


def pair_set(ends):
    return {frozenset(pair) for pair in ends.tolist()}


@pytest.mark.parametrize("density", [0.02, 0.5, 0.98])
def test_the_ranks_list_each_non_edge_once(density):
    graph = as_graph(nx.gnp_random_graph(30, density, seed=0))
    absent = NonEdges(graph)
    expected = pair_set(np.array(list(combinations(range(30), 2)))) - pair_set(graph.edges)
    assert absent.count == len(expected)
    assert pair_set(absent[np.arange(absent.count)]) == expected


def test_draws_are_even():
    absent = NonEdges(as_graph(nx.path_graph(6)))
    _, counts = np.unique(absent.draw(10_000, np.random.default_rng(0)), axis=0, return_counts=True)
    assert len(counts) == 10 and counts.min() > 880


def test_pairs_are_exact_among_fifty_million_nodes():
    n = 50_000_000
    absent = NonEdges(Graph.from_edges([(0, 1)], n))
    last = absent[absent.count - np.array([1, n - 1, n])]
    assert last.tolist() == [[n - 2, n - 1], [0, n - 1], [n - 3, n - 2]]


def test_a_held_out_edge_is_absent_in_both_directions():
    edges = np.array(nx.gnm_random_graph(60, 400, seed=0).edges)
    graph = Graph.from_edges(
        np.vstack([edges, edges[:, ::-1]]), 60, weights=np.tile(edges.sum(1), 2)
    )
    split = split_edges(graph, seed=0)
    assert len(split.train.edges) == 340
    assert (split.train.weights == split.train.edges.sum(1)).all()
    for part, size in (split.validation, 20), (split.test, 40):
        assert (part.linked.sum(), (~part.linked).sum()) == (size, size)
        assert (graph.adjacency()[*part.ends.T] == part.linked).all()
        assert not split.train.adjacency()[*part.ends.T].any()
        assert not split.train.adjacency().T[*part.ends.T].any()
    assert not pair_set(split.validation.ends) & pair_set(split.test.ends)
    assert pair_set(split_edges(graph, seed=1).test.ends) != pair_set(split.test.ends)


def test_a_users_split_may_not_overlap():
    split = split_edges(as_graph(nx.cycle_graph(40)), seed=0)
    reversed_edge = Pairs.of(split.train.edges[:1, ::-1], split.test.ends[-1:])
    with pytest.raises(InputError, match="must not share"):
        EdgeSplit(split.train, split.validation, reversed_edge)


@pytest.mark.parametrize(
    ("network", "shares", "message"),
    [
        (nx.empty_graph(5), (), "no edges"),
        (nx.path_graph(4), (), "only 3"),
        (nx.complete_graph(20), (), "nearly complete"),
        (nx.cycle_graph(40), (0.5, 0.5), "shares"),
    ],
)
def test_graphs_that_cannot_be_split_are_refused(network, shares, message):
    with pytest.raises(InputError, match=message):
        split_edges(as_graph(network), 0, *shares)


@pytest.mark.parametrize("count", [20, 2000])
def test_ranks_give_the_same_pairs_in_any_order(count):
    absent = NonEdges(as_graph(nx.gnp_random_graph(60, 0.3, seed=0)))
    ranks = np.random.default_rng(0).integers(absent.count, size=count)
    for order in ranks, np.sort(ranks):
        assert (absent[order] == np.vstack([absent[np.array([rank])] for rank in order])).all()
