"""The real download code, against a server of our own on loopback."""

import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pandas as pd
import pytest

from kgcn import InputError, load_dataset
from kgcn.graphs import downloads

CONTENT = b"0 1\n1 2\n"
CHECKSUMS = [
    "sha256:" + hashlib.sha256(CONTENT).hexdigest(),
    "git-blob:" + hashlib.sha1(b"blob 8\0" + CONTENT).hexdigest(),
]


@pytest.fixture(params=CHECKSUMS, ids=["sha256", "git-blob"])
def served(request, tmp_path, monkeypatch):
    """The served copy of the `power` data set."""
    file = tmp_path / "inf-power.edges"
    file.write_bytes(CONTENT)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        row = {
            "checksum": request.param,
            "address": f"http://127.0.0.1:{server.server_port}/{file.name}",
        }
        monkeypatch.setattr(downloads, "sources", lambda: pd.DataFrame([row], [file.name]))
        monkeypatch.delenv("KGCN_DATA", raising=False)
        yield file
        server.shutdown()


def test_downloads_once_and_records_the_hash(served):
    assert load_dataset("power").sources == {served.name: hashlib.sha256(CONTENT).hexdigest()}
    served.unlink()
    assert len(load_dataset("Power").edges) == 2


def test_a_damaged_copy_is_fetched_again(served):
    downloads.fetch(served.name).write_bytes(b"0 1\n")
    assert downloads.fetch(served.name).read_bytes() == CONTENT


@pytest.mark.parametrize("fault", ["changed", "gone"])
def test_a_failure_names_the_file_its_address_and_its_place(served, fault):
    served.write_bytes(b"other") if fault == "changed" else served.unlink()
    with pytest.raises(downloads.DownloadError) as caught:
        load_dataset("power")
    folder = downloads.cache_folder() / "datasets"
    assert all(
        part in str(caught.value) for part in (served.name, "127.0.0.1", str(folder), "KGCN_DATA")
    )
    assert not list(folder.iterdir())


def test_a_local_file_is_used_as_it_is(served, monkeypatch):
    served.write_bytes(b"0 1\n1 2\n2 3\n")
    monkeypatch.setenv("KGCN_DATA", str(served.parent))
    assert len(load_dataset("power")) == 4


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(InputError, match="cora_ml"):
        load_dataset("kora")
