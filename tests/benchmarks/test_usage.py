import json

import pandas as pd
import pytest

import kgcn
from kgcn.benchmarks import usage
from kgcn.cli.app import main
from kgcn.graphs.synthetic import society


def test_the_command_reports_a_fresh_process_and_keeps_earlier_results(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(usage, "SIZES", [200])
    monkeypatch.setattr(usage, "TASKS", {"estimate_curvature": ("mean_curvature", "")})
    command = ["benchmark", "scale", "--out", str(tmp_path), "--json"]
    assert main(command) == 0
    (row,) = json.loads(capsys.readouterr().out)["scale"]
    assert row["score"] == round(kgcn.estimate_curvature(society(200)).mean_curvature, 4)
    assert pd.read_csv(tmp_path / "benchmark-scale.csv")["seconds"].tolist() == [row["seconds"]]
    assert main(command) == 1
    assert "already holds" in capsys.readouterr().err


def test_a_failed_run_is_an_error_and_not_a_time():
    with pytest.raises(kgcn.InputError, match="ZeroDivisionError"):
        usage.usage("1 / 0")
