import hashlib
import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from kgcn.graphs.files import read_graph, read_pairs
from kgcn.support import InputError


@pytest.mark.parametrize(
    ("names", "nodes", "edges", "features", "classes"),
    [
        (["air-routes-small-latest.graphml"], 47, 695, None, None),
        (["email-Enron.txt.gz"], 36_692, 183_831, None, None),
        (
            ["facebook_edges.csv", "facebook.json", "facebook_target.csv"],
            22_470,
            170_823,
            4714,
            {"company": 6495, "government": 6880, "politician": 5768, "tvshow": 3327},
        ),
        (["polblogs.mtx", None, "polblogs_labels.tsv"], 1490, 16_715, None, {0: 758, 1: 732}),
        (["polbooks.gml"], 105, 441, None, {"c": 49, "l": 43, "n": 13}),
        (["road-luxembourg-osm.mtx"], 114_599, 119_666, None, None),
    ],
)
def test_real_files(names, nodes, edges, features, classes):
    folder = Path(os.environ.get("KGCN_DATA", "")).parent / "user-files"
    if not folder.is_dir():
        pytest.skip("needs the user-files folder beside KGCN_DATA")
    graph = read_graph(*(name and folder / name for name in names))
    assert (len(graph), len(graph.edges)) == (nodes, edges)
    assert (graph.features is None or graph.features.shape[1]) == (features or True)
    assert (graph.labels is None or graph.labels.value_counts().to_dict()) == (classes or True)


def test_a_graph_records_its_files(write):
    files = {"edges.csv": b"a,b\nb,c\n", "y.csv": b"node,label\na,p\n"}
    edges, labels = (write(content, name) for name, content in files.items())
    graph = read_graph(str(edges), labels=str(labels))
    assert graph.name == "edges.csv"
    assert graph.sources == {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}


@pytest.mark.parametrize(
    "text", ["7 5\n9 9\n7 5\n", "to,score,from\n5,1,7\n9,1,9\n5,1,7\n", "p,q\n7,5\n9,9\n7,5\n"]
)
def test_pairs_keep_their_order_and_repeats(write, text):
    pairs = read_pairs(write(text), pd.Index([9, 7, 5]))
    assert (pairs.tolist(), pairs.dtype) == ([[1, 2], [0, 0], [1, 2]], "int64")


def test_known_names_settle_whether_pairs_have_a_header(write):
    assert read_pairs(write("a,b\nc,d\n"), pd.Index(list("abcd"))).tolist() == [[0, 1], [2, 3]]
    assert read_pairs(write("source,target\n"), pd.Index(list("ab"))).shape == (0, 2)


def test_an_unknown_name_in_pairs(write):
    with pytest.raises(InputError, match=r"no node z, .* line 3"):
        read_pairs(write("from,to\na,b\nb,z\n"), pd.Index(list("ab")))


def test_reading_does_not_load_torch():
    check = "import sys, kgcn.graphs.convert; assert 'torch' not in sys.modules"
    subprocess.run([sys.executable, "-W", "error", "-c", check], check=True)
