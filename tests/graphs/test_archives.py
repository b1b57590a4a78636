import numpy as np
import pytest
import scipy.sparse as sp

from kgcn.graphs.archives import read_npz
from kgcn.graphs.files import read_graph
from kgcn.support import InputError

PATH = sp.csr_array([[0, 2, 0], [2, 0, 2], [0, 2, 0]])
BANNER = "%%MatrixMarket matrix coordinate"


def parts(prefix, matrix):
    return {prefix + key: getattr(matrix, key) for key in ("data", "indices", "indptr", "shape")}


@pytest.mark.parametrize(
    "arrays",
    [
        parts("adj_", PATH) | parts("attr_", PATH) | {"labels": [10, 2, 10]},
        parts("adj_matrix.", PATH) | parts("attr_matrix.", PATH) | {"labels": [10, 2, 10]},
        {"edges": [[0, 1], [2, 1]], "node_features": PATH.toarray(), "node_labels": [10, 2, 10]},
    ],
)
def test_layouts(tmp_path, arrays):
    np.savez(tmp_path / "g.npz", metadata=np.array({"pickled": 1}), **arrays)
    graph = read_npz(tmp_path / "g.npz")
    assert list(graph.nodes) == [0, 1, 2]
    assert graph.edges.tolist() == [[0, 1], [1, 2]]
    assert graph.weights is None
    assert sp.csr_array(graph.features).toarray().tolist() == PATH.toarray().tolist()
    assert list(graph.labels.categories) == [2, 10]


@pytest.mark.parametrize("form", ["csr", "csc", "coo"])
def test_a_saved_matrix_keeps_unequal_weights(tmp_path, form):
    sp.save_npz(tmp_path / "g.npz", sp.csr_array([[0, 2, 0], [0, 0, 3], [0, 0, 0]]).asformat(form))
    assert read_npz(tmp_path / "g.npz").weights.tolist() == [2, 3]


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ({"edges": np.array([[0, 1]], dtype=object)}, "allow_pickle"),
        ({"other": [1]}, "holds other"),
        ({"edges": [[0, 10**12]]}, "limits"),
        ({"edges": [[0.5, 1]]}, "whole numbers"),
        (parts("adj_", PATH) | {"adj_indices": [1, 0, 2, 99]}, "indices"),
    ],
)
def test_bad_archives(tmp_path, arrays, message):
    np.savez(tmp_path / "g.npz", **arrays)
    with pytest.raises(InputError, match=message):
        read_npz(tmp_path / "g.npz")


@pytest.mark.parametrize("name", ["g.mtx", "g.MTX", "g.txt"])
def test_matrix_market_keeps_its_numbers_and_isolated_nodes(write, name):
    graph = read_graph(write(f"{BANNER} real symmetric\r\n4 4 2\r\n2 1 0.5\r\n3 2 2\r\n", name))
    assert list(graph.nodes) == ["1", "2", "3", "4"]
    assert graph.edges.tolist() == [[0, 1], [1, 2]]
    assert graph.weights.tolist() == [0.5, 2]
    assert not graph.notes


@pytest.mark.parametrize(
    ("size", "message"),
    [("9000000000 9000000000 1", "limit"), ("3 3 9000000000", "limit"), ("2 3 1", "square")],
)
def test_a_declared_shape_is_checked(write, size, message):
    with pytest.raises(InputError, match=message):
        read_graph(write(f"{BANNER} pattern general\n{size}\n1 2\n", "g.mtx"))
