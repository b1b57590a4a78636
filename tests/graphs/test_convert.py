from types import SimpleNamespace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
import torch

from kgcn.graphs.convert import as_graph
from kgcn.graphs.files import attach
from kgcn.support import InputError


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("names", [[5, 3, 4], [(0, 1), (0, 0), (1, 1)], [1, "1", (1,)]])
def test_networkx(kind, names):
    network = kind()
    for i, name in enumerate(names):
        network.add_node(name, x=[i, 1], **({"y": i} if i else {}))
    network.add_edge(*names[:2], weight=2, distance=3)
    graph = as_graph(network)
    assert graph.nodes.tolist() == names and graph.nodes.nlevels == 1
    assert (graph.weights.tolist(), graph.lengths.tolist()) == ([2], [3])
    assert graph.features.tolist() == [[0, 1], [1, 1], [2, 1]]
    assert graph.labels.codes.tolist() == [-1, 0, 1]
    assert as_graph(graph) is graph
    assert attach(graph, labels={names[1]: "p"}).labels.codes.tolist() == [-1, 0, -1]


def test_a_sparse_matrix_ignores_stored_zeros():
    graph = as_graph(sp.coo_matrix(([2, 3, 0], ([0, 2, 0], [1, 1, 2])), shape=(4, 4)))
    assert (len(graph), graph.edges.tolist(), graph.weights.tolist()) == (
        4,
        [[0, 1], [1, 2]],
        [2, 3],
    )


def test_a_frame_keeps_its_names():
    graph = as_graph(pd.DataFrame({"Weight": [0.5, 2], "to": [3, 10], "from": [10, 7]}))
    assert (graph.nodes.tolist(), graph.weights.tolist()) == ([3, 7, 10], [0.5, 2])
    assert as_graph(pd.DataFrame([[(0, 1), (1, 1)]])).nodes.tolist() == [(0, 1), (1, 1)]
    assert as_graph(pd.DataFrame([[" a", 1]])).nodes.tolist() == [" a", 1]


@pytest.mark.parametrize(
    "x",
    [
        np.eye(3),
        torch.eye(3, requires_grad=True),
        torch.eye(3).to_sparse(),
        torch.eye(3).bfloat16(),
    ],
)
def test_pyg(x):
    ends = torch.tensor([[0, 1], [1, 0]])
    graph = as_graph(SimpleNamespace(edge_index=ends, x=x, y=torch.tensor([[4], [-1], [2]])))
    assert graph.edges.tolist() == [[0, 1]]
    assert sp.csr_array(graph.features).toarray().tolist() == np.eye(3).tolist()
    assert (graph.labels.codes.tolist(), list(graph.labels.categories)) == ([1, -1, 0], [2, 4])


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        ([(0, 1)], "from a list"),
        (nx.empty_graph(3), "no edges"),
        (nx.Graph(), "no edges"),
        (nx.Graph([(0, 1, {"weight": 1}), (1, 2, {})]), r"\(1 to 2\) is missing"),
        (sp.eye_array(2, 3), "square"),
        (pd.DataFrame({"source": ["a", None], "target": "b"}), "missing in row 2"),
        (pd.DataFrame({"source": ["a"]}), "two columns"),
        (SimpleNamespace(edge_index=np.zeros((3, 2), int)), "two rows"),
    ],
)
def test_errors_name_the_cause(graph, message):
    with pytest.raises(InputError, match=message):
        as_graph(graph)
