import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

from kgcn import Graph, InputError, as_graph
from kgcn.graphs import synthetic
from kgcn.graphs.distances import distances, mean_path_length


def test_repeats_merge_and_no_node_is_dropped():
    edges = [(2, 0), (0, 2), (1, 1), (0, 3)]
    graph = Graph.from_edges(edges, 5, weights=[1, 4, 9, 2], lengths=[3, 5, 0, 7])
    assert graph.edges.tolist() == [[0, 2], [0, 3]]
    assert (graph.weights.tolist(), graph.lengths.tolist()) == ([4, 2], [3, 7])
    assert graph.degrees.tolist() == [2, 0, 1, 1, 0]
    assert "3 components" in repr(graph)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"edges": []}, "no edges"),
        ({"edges": [(1, 1)]}, "no edges"),
        ({"edges": [(0, 3)]}, "0 to 2"),
        ({"weights": [1, -1]}, r"row 2 \(b to c\) is -1"),
        ({"weights": [np.nan, 1]}, "row 1 .* missing"),
        ({"lengths": [1, 0]}, "above zero"),
        ({"features": [[1], [np.nan], [2]]}, r"node b \(row 2\) is nan"),
        ({"features": sp.csr_array([[0, 0], [0, 0], [0, np.inf]])}, "Feature 2 of node c"),
        ({"features": [[1], [2]]}, "one row for each"),
        ({"labels": ["x"]}, "3 nodes but 1 labels"),
        ({"nodes": pd.Index(["a", "a", "c"])}, "both named a"),
    ],
)
def test_errors_name_the_cause(options, message):
    with pytest.raises(InputError, match=message):
        Graph.from_edges(**{"edges": [(0, 1), (1, 2)], "nodes": pd.Index(list("abc"))} | options)


@pytest.mark.parametrize("lengths", [False, True])
def test_distances_equal_floyd_warshall(lengths):
    network = nx.gnm_random_graph(150, 170, seed=0)  # several components, some of one node
    if lengths:
        nx.set_edge_attributes(network, {e: 1 + sum(e) % 5 for e in network.edges}, "length")
    truth, graph = nx.floyd_warshall_numpy(network, weight="length"), as_graph(network)
    assert np.array_equal(distances(graph), truth)
    assert np.array_equal(distances(graph, np.array([7, 3, 7])), truth[[7, 3, 7]])
    assert mean_path_length(graph) == pytest.approx(truth[np.isfinite(truth) & (truth > 0)].mean())


def test_generators():
    assert nx.is_isomorphic(nx.Graph(synthetic.tree(3, 3).edges.tolist()), nx.balanced_tree(3, 3))
    for make in synthetic.torus, synthetic.sphere:
        first, again, other = (make(200, 0.4, seed=seed) for seed in (0, 0, 1))
        assert np.array_equal(first.edges, again.edges)
        assert not np.array_equal(first.edges, other.edges)
    assert len(synthetic.torus().edges) == pytest.approx(np.pi * 0.01 * 499_500, rel=0.03)
    with pytest.raises(InputError, match="radius"):
        synthetic.torus(20, 0.01)
