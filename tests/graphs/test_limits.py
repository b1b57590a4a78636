import gzip

import pytest

from kgcn.graphs import limits, tables
from kgcn.graphs.files import read_graph
from kgcn.support import InputError


@pytest.mark.parametrize(
    "name", ["a.csv", "a.csv.gz", "a.mtx", "a.npz", "a.npy", "a.gml", "a.graphml"]
)
def test_absent_empty_and_damaged_files_are_named(write, tmp_path, name):
    with pytest.raises(InputError, match="No such file"):
        read_graph(tmp_path / name)
    for content in b"", b"\x80\x04\x95 damaged":
        with pytest.raises(InputError, match=name):
            read_graph(write(content, name))


def test_a_cut_off_download_is_refused(write):
    with pytest.raises(InputError, match="ended before"):
        read_graph(write(gzip.compress(b"1 2\n2 3\n" * 9999)[:-9], "a.gz"))


FORMS = {
    "a.csv": "from,to\r\nZürich,Š€\r\n",
    "a.gml": 'graph [ node [id 0 label "Zürich"] node [id 1 label "Š€"] edge [source 0 target 1] ]',
    "a.graphml": '<?xml version="1.0" encoding="{}"?><graphml xmlns="http://graphml.graphdrawing.org'
    '/xmlns"><graph><edge source="Zürich" target="Š€"/></graph></graphml>',
}


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_text_as_windows_saves_it(write, name, encoding):
    labels = write('{"Š€": "grün", "Zürich": "blau"}'.encode(encoding), "labels.json")
    graph = read_graph(write(FORMS[name].format(encoding).encode(encoding), name), labels=labels)
    assert (list(graph.nodes), list(graph.labels)) == (["Zürich", "Š€"], ["blau", "grün"])
    assert ("if 'Zürich' is wrong" in repr(graph)) == (encoding == "cp1252" and name != "a.graphml")


def test_xml_declares_its_encoding(write):
    text = FORMS["a.graphml"].format("iso-8859-5").replace("Zürich", "Омск").replace("Š€", "Уфа")
    assert list(read_graph(write(text.encode("iso-8859-5"), "a.graphml")).nodes) == ["Омск", "Уфа"]


@pytest.mark.parametrize("name", ["a.txt", "a.txt.gz"])
def test_compression_is_told_from_the_content(write, name):
    for data in b"1 2\n", gzip.compress(b"1 2\n"):
        assert list(read_graph(write(data, name)).nodes) == ["1", "2"]


def test_a_matrix_saved_by_notepad(write):
    text = "\ufeff%%MatrixMarket matrix coordinate pattern symmetric\r\n3 3 1\r\n2 1\r\n"
    assert repr(read_graph(write(text, "a.mtx"))) == "a.mtx: 3 nodes, 1 edge, 2 components"


@pytest.mark.parametrize(
    "data",
    [
        "a,b\n".encode("utf-16-le"),
        "Омск,Уфа\n".encode("cp1251"),
        "北京,上海\n".encode("gbk"),
        b"PK\3\4\0\0\x81\x8d\xff" * 9,
    ],
)
def test_other_encodings_are_refused_and_not_garbled(write, data):
    with pytest.raises(InputError, match="UTF-8"):
        read_graph(write(data))


def test_the_limit_is_on_the_decompressed_size(write, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="1,000 bytes"):
        read_graph(write(gzip.compress(b"1 2\n" * 300), "a.gz"))


def test_the_limit_on_rows(write, monkeypatch):
    monkeypatch.setattr(tables, "MAX_EDGES", 2)
    assert len(read_graph(write("from,to\n1,2\n2,3\n")).edges) == 2
    with pytest.raises(InputError, match="limit is 2 rows"):
        read_graph(write("from,to\n1,2\n2,3\n3,4\n"))
