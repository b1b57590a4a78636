import networkx as nx
import pytest

from kgcn.graphs.files import read_graph
from kgcn.support import InputError


@pytest.fixture
def network():
    network = nx.MultiDiGraph()
    for node, side, age in ("007", "p", 1), ("7", "p", 2), ("Zürich", "q", 2):
        network.add_node(node, value=side, age=age, x=0.5, y=age / 3)
    network.add_edge("007", "7", weight=1.0, dist=5)
    network.add_edge("007", "7", weight=2.0, dist=4)
    return network


@pytest.mark.parametrize("name", ["g.graphml", "g.gml", "g.graphml.gz"])
def test_attributes(tmp_path, network, name):
    (nx.write_gml if name == "g.gml" else nx.write_graphml)(network, tmp_path / name)
    graph = read_graph(tmp_path / name)
    assert list(graph.nodes) == ["007", "7", "Zürich"]
    assert (list(graph.labels), graph.weights.tolist()) == (["p", "p", "q"], [2])
    assert graph.features is None and graph.lengths is None
    assert "age, x, y" in repr(graph)
    graph = read_graph(tmp_path / name, length="dist", label_column="Age")
    assert (list(graph.labels), graph.lengths.tolist()) == ([1, 2, 2], [4])
    with pytest.raises(InputError, match=r"--label-column is sex, .* value, age"):
        read_graph(tmp_path / name, label_column="sex")
    with pytest.raises(InputError, match="leave out --source"):
        read_graph(tmp_path / name, source="a")


def test_gml_with_repeated_labels_and_edges(tmp_path):
    nodes = 'node [ id 1 label "é" ] node [ id 2 label "é" ]'
    (tmp_path / "g.gml").write_text(f"graph [ {nodes} {'edge [ source 1 target 2 ] ' * 2}]")
    graph = read_graph(tmp_path / "g.gml")
    assert (list(graph.nodes), list(graph.labels), len(graph.edges)) == (["1", "2"], ["é", "é"], 1)


def test_the_edge_list_that_networkx_writes(tmp_path, network):
    nx.write_edgelist(network, tmp_path / "g.edgelist")
    assert read_graph(tmp_path / "g.edgelist").weights.tolist() == [2]
