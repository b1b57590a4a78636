import json

import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

from kgcn.graphs.features import align_features
from kgcn.graphs.files import attach
from kgcn.graphs.graph import Graph
from kgcn.support import InputError

ABC = Graph.from_edges([(0, 1), (1, 2)], pd.Index(list("abc")))
TABLE = "node,age,coat,motto\na,3,tabby,Eat\nb,5,black,Sleep\nc,2,tabby,Hunt\n"


def dense(graph):
    return sp.csr_array(graph.features).toarray().tolist()


@pytest.fixture
def featured(write):
    def featured(text, **options):
        return attach(ABC, write(text, "x.json" if text[0] == "{" else "x.csv"), **options)

    return featured


def test_text_that_repeats_becomes_a_feature_for_each_value(featured):
    graph = featured(TABLE)
    assert list(graph.feature_names) == ["age", ("coat", "black"), ("coat", "tabby")]
    assert dense(graph) == [[3, 0, 1], [5, 1, 0], [2, 0, 1]]
    assert "each value of coat" in repr(graph) and "did not use motto" in repr(graph)
    assert dense(featured("node,coat\na,red\nb,\nc,red\n")) == [[1], [0], [1]]


@pytest.mark.parametrize("labels", [{"c": "tabby", "b": "black"}, ["tabby", None, "tabby"]])
def test_a_copy_of_the_labels_is_not_a_feature(featured, labels):
    graph = featured(TABLE, labels=labels)
    assert list(graph.feature_names) == ["age"]
    assert "did not use coat" in repr(graph)


def test_a_copy_of_numbered_labels_is_not_a_feature(featured):
    graph = featured("node,age,group\na,3,1\nb,5,0.0\nc,2,\n", labels={"a": 1, "b": 0})
    assert list(graph.feature_names) == ["age"]


def test_a_word_for_each_numbered_class_is_not_a_feature():
    numbers = np.arange(30)
    table = pd.DataFrame({"topic": list("xyz") * 10, "side": list("lr") * 15})
    graph = attach(Graph.from_edges([(0, 1)], 30), table, numbers % 3)
    assert list(graph.feature_names) == [("side", "l"), ("side", "r")]


@pytest.mark.parametrize("orient", ["index", "columns", "records"])
def test_tables_that_pandas_writes_as_json(write, orient):
    table = pd.DataFrame({"p": [3, 2, 1], "q": [0.5, 0, 1]}, list("cba"))
    table = table.reset_index(names="node") if orient == "records" else table
    graph = attach(ABC, write(table.to_json(orient=orient), "x.json"))
    assert (list(graph.feature_names), dense(graph)) == (["p", "q"], [[1, 1], [2, 0], [3, 0.5]])


def test_features_and_then_a_class_in_one_file_without_a_header(write):
    path = write("a 0 1 ML\nb 1 1 DB\nc 1 0 ML\n", "cora.content")
    graph = attach(ABC, path, path)
    assert (dense(graph), list(graph.labels)) == ([[0, 1], [1, 1], [1, 0]], ["ML", "DB", "ML"])


def test_numbers_as_a_spreadsheet_shows_them(featured):
    graph = featured('id,p,q\na,"$1,200.50",25%\nb,($3.00),-50%\nc,$0.25,12.5%\n')
    assert dense(graph) == [[1200.5, 0.25], [-3, -0.5], [0.25, 0.125]]


def test_large_ids_take_one_column_each(featured):
    assert dense(featured('{"a": [99999999999999999999], "b": [1], "c": [1, 7]}')) == [
        [0, 0, 1],
        [1, 0, 0],
        [1, 1, 0],
    ]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("id,p,q\na,1,2\nb,3,4\nc,5,6", "Q,id,r,p\n2,a,9,1\n4,b,9,3\n6,c,9,5", None),
        ("id,p,q\na,1,2\nb,3,4\nc,5,6", "a,1,2\nb,3,4\nc,5,6", None),
        (TABLE, "coat,node,age\nred,a,1\ntabby,b,2\ntabby,c,3", [[1, 0, 0], [2, 0, 1], [3, 0, 1]]),
        ('{"a": [0, 2], "b": [1]}', '{"a": [1], "b": []}', [[0, 1, 0], [0, 0, 0], [0, 0, 0]]),
        ('{"a": [0, 1], "b": [1]}', '{"a": [1, 5], "b": [0]}', [[0, 1], [1, 0], [0, 0]]),
        ('{"a": ["x", "y"], "b": []}', '{"a": ["w", "y"], "b": []}', [[0, 1], [0, 0], [0, 0]]),
    ],
)
def test_a_new_graphs_features_are_matched_by_name(featured, old, new, expected):
    trained = featured(old)
    saved = json.loads(json.dumps(list(trained.feature_names)))
    assert dense(align_features(featured(new), saved)) == (expected or dense(trained))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (TABLE, "node,years,coat\na,1,red\nb,2,red\nc,3,red", "lacks: age. It has years"),
        (TABLE, "node,age\na,1\nb,2\nc,3", "lacks: coat = black"),
        (TABLE, "a,1\nb,2\nc,3", "takes 3 features, but graph has 1"),
        ('{"a": ["x"], "b": []}', '{"a": [0], "b": []}', "lacks: x"),
        ("id,p,p,q\na,1,2,3\nb,1,2,3", "id,q,p,p\na,1,2,3\nb,1,2,3", "same name"),
    ],
)
def test_other_features_are_refused(featured, old, new, message):
    with pytest.raises(InputError, match=message):
        align_features(featured(new), featured(old).feature_names)


def test_features_without_names_are_matched_by_position():
    graph = attach(ABC, np.eye(3))
    assert align_features(graph, None, 3) is graph
    with pytest.raises(InputError, match="takes 4"):
        align_features(graph, None, 4)
    with pytest.raises(InputError, match="--features"):
        align_features(ABC, None, 3)
