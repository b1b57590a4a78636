"""The poster's data sets have their published sizes, and their pickles cannot run code."""

import os
import pickle

import numpy as np
import pytest

from kgcn import InputError, load_dataset
from kgcn.graphs.poster import standard_split

needs_data = pytest.mark.skipif(not os.environ.get("KGCN_DATA"), reason="KGCN_DATA is not set")


@needs_data
@pytest.mark.parametrize(
    ("name", "sizes", "split_sizes"),
    [
        ("cora", (2708, 5278, 1433, 7), [140, 500, 1000]),
        ("citeseer_planetoid", (3327, 4552, 3703, 6), [120, 500, 1000]),
        ("pubmed_planetoid", (19717, 44324, 500, 3), [60, 500, 1000]),
        ("airport", (3188, 18630, 4, 4), [2232, 478, 478]),
    ],
)
def test_sizes_and_splits(name, sizes, split_sizes):
    graph = load_dataset(name)
    codes, split = graph.labels.codes, standard_split(graph, seed=0)
    assert (len(graph), len(graph.edges), graph.features.shape[1], codes.max() + 1) == sizes
    assert [len(part) for part in vars(split).values()] == split_sizes
    assert len(set(split.all)) == sum(split_sizes) and codes[split.all].min() >= 0
    # Rows in the wrong places would break the agreement of the test nodes with their neighbours.
    near_test = graph.edges[np.isin(graph.edges, split.test).any(1)]
    assert np.equal(*codes[near_test.T]).mean() > 0.65


@needs_data
def test_disease_is_a_tree_whose_last_feature_is_its_layout():
    graph, plain = load_dataset("disease"), load_dataset("disease_no_layout")
    assert (len(graph), len(graph.edges), graph.components.max()) == (2665, 2664, 0)
    assert np.corrcoef(graph.features[graph.edges.T, 10])[0, 1] > 0.99
    assert np.array_equal(plain.features, graph.features[:, :10])


def test_a_pickle_that_calls_a_function_is_refused(tmp_path, monkeypatch):
    class Caller:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    (tmp_path / "airport.p").write_bytes(pickle.dumps(Caller()))
    monkeypatch.setenv("KGCN_DATA", str(tmp_path))
    with pytest.raises(InputError, match="mkdir"):
        load_dataset("airport")
    assert not (tmp_path / "ran").exists()
