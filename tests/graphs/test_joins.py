import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

from kgcn.graphs.files import attach, read_graph
from kgcn.graphs.graph import Graph
from kgcn.support import InputError

ABC = Graph.from_edges([(0, 1), (1, 2)], pd.Index(list("abc")))
NUMBERED = Graph.from_edges([(0, 1), (1, 2)], 3)
ROWS = [[1.5, 0], [2, 1], [3, 0]]


def dense(graph):
    return sp.csr_array(graph.features).toarray().tolist()


def labelled(graph):
    return pd.Series(graph.labels, graph.nodes).dropna().to_dict()


@pytest.mark.parametrize(
    "text",
    [
        "node,p,q\nc,3,0\na,1.5,0\nb,2,1\n",
        "c 3 0\na 1.5 0\nb 2 1\n",
        "p;q;Node ID\n3;FALSE;c\n1,5;FALSE;a\n2;TRUE;b\n",
        "Sizes\n\n,0,1\nc,3,0\na,1.5,0\nb,2,1\n",
        ",paper,name,p,q,label\n0,c,Cy,3,0,1\n1,a,1975,1.5,0,0\n2,b,Bo,2,1,1\n",
        "node,p,q\nc,3,0\na,1.5,0\nb,2,1\nc,3,0\n",
        "1.5,0\n2,1\n3,0\n",
        "p,q\n1.5,0\n2,1\n3,0\n",
        "0,1\n1.5,0\n2,1\n3,0\n",
        "node,p,q\nc,$3.00,0%\na,$1.50,0%\nb,$2.00,100%\n",
    ],
)
def test_feature_tables(write, text):
    assert dense(attach(ABC, write(text))) == ROWS


def test_a_very_wide_table(write):
    row = ",0.123456789012345" * 9000
    assert attach(ABC, write(f"a{row}\nb{row}\nc{row}\n")).features.shape == (3, 9000)


def test_feature_arrays_and_objects(tmp_path):
    np.save(tmp_path / "x.npy", ROWS)
    sp.save_npz(tmp_path / "x.npz", sp.csr_array(ROWS))
    frame = pd.DataFrame(ROWS, list("abc"), ["p", "q"])[::-1]
    forms = [tmp_path / "x.npy", tmp_path / "x.npz", ROWS, sp.coo_matrix(ROWS), pd.DataFrame(ROWS)]
    forms += [frame, frame.reset_index(), frame.assign(name="someone"), frame.T.to_dict("list")]
    for form in forms:
        assert dense(attach(ABC, form)) == ROWS


def test_json_lists_are_feature_ids_unless_they_cannot_be(write):
    graph = attach(ABC, write('{"c": [2, 0, 2], "a": [1], "b": []}', "x.json"))
    assert sp.issparse(graph.features)
    assert dense(graph) == [[0, 1, 0], [0, 0, 0], [1, 0, 1]]
    assert dense(attach(ABC, write('{"c": [3, 0], "a": [1.5, 0], "b": [2, 1]}', "x.json"))) == ROWS


@pytest.mark.parametrize(
    "text",
    [
        "node,label\nc,NA\nb,\na,dark red\n",
        "c\tNA\na\tdark red\n",
        "paper;topic\nc;NA\na; dark red\n",
        "Class,id,checked\nNA,c,yes\ndark red,a,yes\n",
        "Made,today\n\npaper,label\nc,NA\na,dark red\n",
        "label\ndark red\n\nNA\n",
        'dark red\n""\nNA\n',
    ],
)
def test_label_tables(write, text):
    assert labelled(attach(ABC, labels=write(text))) == {"a": "dark red", "c": "NA"}


def test_labels_join_integer_nodes_by_name(write):
    forms = [write("id,y\n2,10.0\n0,9\n"), write("2 10\n0 9\n", "y.txt"), {2: 10, 0: 9}]
    forms += [
        pd.Series([10, 9], [2, 0]),
        np.array([9, np.nan, 10]),
        write('{"2": 10, "0": 9}', "y.json"),
    ]
    forms += [write("id,y\n2.0,10\n0.0,9\n", "floats.csv")]
    forms += [write("2.000000e+00 1.000000e+01\n0.000000e+00 9.000000e+00\n", "numpy.txt")]
    forms += [pd.DataFrame({"paper": [2, 0], "topic": [10, 9]})]
    for form in forms:
        graph = attach(NUMBERED, labels=form)
        assert labelled(graph) == {0: 9, 2: 10}
        assert list(graph.labels.categories) == [9, 10]


def test_a_node_that_is_only_in_a_table_is_isolated(write):
    graph = attach(NUMBERED, ROWS, write("node,label\n0,p\n1,q\n7,q\n"))
    assert list(graph.nodes) == [0, 1, 2, 7]
    assert graph.degrees.tolist() == [1, 2, 1, 0]
    assert dense(graph) == [*ROWS, [0, 0]]
    assert "1 isolated" in repr(graph) and "gave zeros" in repr(graph)


def test_rows_without_names_fill_the_gaps_in_numbered_nodes(write):
    files = (
        write("3 0\n1 3\n"),
        write("0.5\n1.5\n2.5\n3.5\n", "x.txt"),
        write("p\nq\nr\np\n", "y.txt"),
    )
    graph = read_graph(*files)
    assert labelled(graph) == {"0": "p", "1": "q", "2": "r", "3": "p"}
    assert dense(graph) == [[0.5], [1.5], [2.5], [3.5]]
    assert graph.edges.tolist() == [[0, 3], [1, 3]]


def test_nodes_that_numpy_wrote_as_floats_are_in_numerical_order(tmp_path):
    np.savetxt(tmp_path / "edges.txt", [[3, 0], [1, 3]])
    graph = attach(read_graph(tmp_path / "edges.txt"), np.arange(4))
    assert dense(graph) == [[float(node)] for node in graph.nodes] == [[0], [1], [2], [3]]


def test_labels_in_the_features_file_are_not_features(write):
    path = write("node,p,kind,q\na,1.5,0,0\nb,2,1,1\nc,3,1,0\n")
    for labels in path, None:
        graph = attach(ABC, path, labels, label_column="kind")
        assert (dense(graph), list(graph.labels)) == (ROWS, [0, 1, 1])


@pytest.mark.parametrize(
    ("graph", "kind", "text", "message"),
    [
        (ABC, "labels", "node,label\nA,p\nB,q\nc,p\n", "has A, B, and the graph has a, b"),
        (ABC, "labels", "node,label\na,p\na,q\n", "node a two different labels"),
        (ABC, "labels", "node,p,q\na,1,1\nb,1,2\nc,2,2\n", "--label-column"),
        (ABC, "labels", "p\nq\n", "2 rows .* 3 nodes"),
        (ABC, "labels", "node,label\na,\n", "Every label"),
        (NUMBERED, "labels", "node,label\n1,p\n2,q\n3,p\n", "from 0, .* from 1"),
        (NUMBERED, "labels", "0\n1\n0\n1\n", "header or a value"),
        (NUMBERED, "labels", ",paper,label\n0,2,p\n1,0,q\n", "--node-column"),
        (ABC, "features", "node,p\na,1\nb,NaN\nc,2\n", r"line 3 .*\(p\) is NaN"),
        (ABC, "features", "node,p\na,1\nb,\nc,2\n", "line 3 .* missing"),
        (ABC, "features", "node,p\na,1\nb,1\nc,2\nTotal,4\n", "totals"),
        (ABC, "features", "node,p\na,x\nb,y\n", "no column of numbers"),
        (ABC, "features", "node,p\na,1\n", "Most names do not match"),
    ],
)
def test_errors_name_the_cause(write, graph, kind, text, message):
    with pytest.raises(InputError, match=message):
        attach(graph, **{kind: write(text)})


@pytest.mark.parametrize(
    "text",
    [
        "[1, 2",
        "3",
        "{}",
        '{"a": [-1], "b": []}',
        '{"a": null}',
        '{"a": [1], "a": [2], "b": [1]}',
        '{"a": [[1]], "b": []}',
        '{"a": [], "b": []}',
    ],
)
def test_bad_json(write, text):
    with pytest.raises(InputError):
        attach(ABC, write(text, "x.json"))


def test_a_pickled_array_is_refused(tmp_path):
    np.save(tmp_path / "x.npy", np.array(ROWS, dtype=object))
    with pytest.raises(InputError, match="objects"):
        attach(ABC, tmp_path / "x.npy")
