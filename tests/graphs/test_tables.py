import gzip
from io import BytesIO

import numpy as np
import pandas as pd
import pytest

from kgcn.graphs.files import read_graph, read_pairs
from kgcn.graphs.tables import csv_bytes
from kgcn.support import InputError

CLEAN = "source,target,weight\nAnn Lee,Zürich,1.5\nZürich,007,1250.25\n007,7,2\n7,NA,3\n"
SEMICOLONS = CLEAN.replace(",", ";")
SAVED = {
    "mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r").rstrip(),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "spaces": CLEAN.replace("Ann Lee", '"Ann Lee"').replace(",", " \t ").replace("\n", " \n"),
    "padding": CLEAN.replace(",", " , "),
    "quotes": '"' + CLEAN.replace(",", '", "').replace("\n", '"\n"')[:-1],
    "capitals": CLEAN.replace("source,target,weight", "Source ID,TARGET,Weight "),
    "empty rows": "\n" + CLEAN.replace("\n", "\n\n  \n,,\n"),
    "empty column": CLEAN.replace("\n", ",\n"),
    "stray separator": CLEAN.replace("1.5", "1.5,"),
    "title": "Who knows whom, by strength\nExported,2024\n\n" + CLEAN,
    "padded title": "Who knows whom,,\n" + CLEAN,
    "separator line": "sep=;\n" + SEMICOLONS,
    "decimal commas": SEMICOLONS.replace(".", ",").replace("1250", "1.250"),
    "thousands": CLEAN.replace("1250.25", '"1,250.25"'),
    "comments": '#Made by me, "today\n% a, b, c\n' + CLEAN.replace("\n7", "\n# 7,7,7\n7"),
    "commented header": "# Friends\n# " + CLEAN,
    "joined files": CLEAN.replace("\n7", "\nsource,target,weight\n7"),
    "joined on Windows": CLEAN.replace("\n7", "\n\ufeffsource,target,weight\n7") + "\x1a",
    "R": '"source" "target" "weight"\n'
    + "".join(
        f'"{i}" "{row.replace(",", '" "')}"\n' for i, row in enumerate(CLEAN.split("\n")[1:5])
    ),
    "separate accent": CLEAN.replace("ü", "u\u0308", 1),
    "index": "".join(f"{i or ''},{line}\n" for i, line in enumerate(CLEAN.splitlines())),
    "reversed": "\n".join(",".join(line.split(",")[::-1]) for line in CLEAN.splitlines()),
    "fence": f"```csv\n{CLEAN}```\n",
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_saved_another_way_reads_the_same(write, form):
    graph = read_graph(write(SAVED[form]))
    assert list(graph.nodes) == ["Ann Lee", "Zürich", "007", "7", "NA"]
    assert graph.edges.tolist() == [[0, 1], [1, 2], [2, 3], [3, 4]]
    assert graph.weights.tolist() == [1.5, 1250.25, 2, 3]


def test_gzip(write):
    assert len(read_graph(write(gzip.compress(CLEAN.encode()), "e.CSV.GZ"))) == 5


@pytest.mark.parametrize(
    ("text", "nodes"),
    [
        ("#python,#rust\n#rust,C#\n# a,b\n", ["#python", "#rust", "C#"]),
        ("#python #rust\n#rust go\n", ["#python", "#rust", "go"]),
        ("#my graph\na b # first\n\nb c\n#c d\n", ["a", "b", "c"]),
        ("0,1\n#1,2\n1,3\n", ["0", "1", "3"]),
        ('from,to\n"a\n# b",c\n', ["a\n# b", "c"]),
        ('from,to\n"Lee, Ann",b;c\nnull,b;c\n', ["Lee, Ann", "b;c", "null"]),
        ("0 1 1,5\n1 2 2,5\n", ["0", "1", "2"]),
        ("My graph\n\n0,1\n1,2\n", ["0", "1", "2"]),
    ],
)
def test_comments_and_separators_are_told_from_names(write, text, nodes):
    assert list(read_graph(write(text)).nodes) == nodes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("from,to\na,b\nLee, Ann,b\n", "Line 3 .* more cells"),
        ("from,to\n" + "a,b\n" * 200 + "a,b,c\n", "Line 202 .* more cells"),
        ('from,to\n"a,b\nc,d\n', "never closed"),
        ("from;to;weight\na;b;1,234\n", "1,234.*line 2.*decimals or thousands"),
        ("from;to;weight\na;b;1,5\nb;c;2.5\n", "line 2"),
        ("edge,edge\nfrom,to\na,b\n", "Line 2 .* looks like a header"),
        ("a\nb\n", "two columns"),
        ("# nothing\n", "empty"),
    ],
)
def test_doubtful_files_are_refused(write, text, message):
    with pytest.raises(InputError, match=message):
        read_graph(write(text))


NAMES = [
    "=SUM(A1)",
    "+1",
    "-a",
    "@b",
    "'=c",
    "'tis",
    "-3",
    "# d",
    "#e",
    "#f g",
    "%",
    "Zürich",
    'h,"i"',
]


def test_formulas_stay_text_and_other_cells_are_unchanged():
    frame = pd.DataFrame({"=a": ["=SUM(A1)", "-3", "007"], "b": pd.Categorical(["@b", None, "b"])})
    assert csv_bytes(frame) == b"'=a,b\n'=SUM(A1),'@b\n-3,\n007,b\n"


def test_floats_and_accents_survive():
    frame = pd.DataFrame({"node": ["Zürich"], "x": [-1 / 3], "y": np.float32([0.1])})
    back = pd.read_csv(BytesIO(csv_bytes(frame)))
    assert back.to_dict("list") == frame.to_dict("list")
    assert csv_bytes(frame).startswith("\ufeff".encode())


def test_our_readers_get_the_names_back(write):
    edges = write(csv_bytes(pd.DataFrame({"source": NAMES[:-1], "target": NAMES[1:]})))
    labels = write(csv_bytes(pd.DataFrame({"node": NAMES, "label": NAMES})), "labels.csv")
    graph = read_graph(edges, labels=labels)
    assert list(graph.nodes) == list(graph.labels) == NAMES
    assert read_pairs(edges, graph.nodes).tolist() == graph.edges.tolist()
