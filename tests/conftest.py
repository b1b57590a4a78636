import os
from pathlib import Path

import matplotlib
import pytest
import torch
from hypothesis import settings

matplotlib.use("Agg")
torch.set_num_threads(1)
settings.register_profile("kgcn", derandomize=True, database=None, deadline=None, max_examples=40)
settings.load_profile("kgcn")


@pytest.fixture(autouse=True)
def _isolated(tmp_path, monkeypatch):
    """Keep each test out of the user's cache, and make its random tensors repeatable."""
    monkeypatch.setenv("KGCN_CACHE", str(tmp_path / "cache"))
    torch.manual_seed(0)


@pytest.fixture
def benchmark_files():
    folder = os.environ.get("KGCN_DATA")
    if not folder or not Path(folder, "citeseer.npz").is_file():
        pytest.skip("KGCN_DATA does not name a folder with the benchmark files")
