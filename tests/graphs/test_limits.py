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


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_other_encodings_are_refused(write, encoding):
    with pytest.raises(InputError, match="UTF-8"):
        read_graph(write("from,to\nZürich,Bern\n".encode(encoding)))


def test_the_limit_is_on_the_decompressed_size(write, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="1,000 bytes"):
        read_graph(write(gzip.compress(b"1 2\n" * 300), "a.gz"))


def test_the_limit_on_rows(write, monkeypatch):
    monkeypatch.setattr(tables, "MAX_EDGES", 2)
    assert len(read_graph(write("from,to\n1,2\n2,3\n")).edges) == 2
    with pytest.raises(InputError, match="limit is 2 rows"):
        read_graph(write("from,to\n1,2\n2,3\n3,4\n"))
