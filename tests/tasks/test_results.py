import json
import os
from dataclasses import replace

import matplotlib.pyplot as plt
import networkx as nx
import pandas as pd
import pytest
import torch
from make_saved_runs import SAVED, answer

import kgcn
from kgcn import InputError
from kgcn.tasks.results import FORMAT, TASKS

NAMES = ["007", 7, "NA", "=SUM(A1)", ("a", 1), "Zürich", 2.5, "$a_b$"]


@pytest.fixture(scope="module", params=["classify", "embed", "predict_links"])
def result(request):
    network = nx.cycle_graph(NAMES)
    network.add_edges_from(zip(NAMES, NAMES[2:], strict=False))
    graph = replace(kgcn.as_graph(network), labels=[*["=x", "$a_$"] * 3, "=x", None])
    return getattr(kgcn, request.param)(graph, "H2xS2", epochs=10)


def test_a_saved_run_comes_back_whole(result, tmp_path):
    result.save(tmp_path)
    loaded = kgcn.load(tmp_path)
    assert type(loaded) is type(result)
    assert repr(loaded) == repr(result)
    for name, value in vars(result).items():
        if isinstance(value, pd.DataFrame):
            typed = name != "pairs"  # a sample of mixed names may be all text
            pd.testing.assert_frame_equal(
                getattr(loaded, name), value, check_exact=True, check_dtype=typed
            )
        elif name == "weights":
            torch.testing.assert_close(loaded.weights, dict(value), rtol=0, atol=0)
        else:
            assert getattr(loaded, name) == value
    assert "\n'=SUM(A1)" in (tmp_path / f"{result.exported[0]}.csv").read_text(encoding="utf-8-sig")


def test_results_are_replaced_only_on_request(result, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    result.save(tmp_path)
    with pytest.raises(InputError, match="--overwrite"):
        replace(result, seed=9).save(tmp_path)
    assert kgcn.load(tmp_path).seed == 0
    replace(result, seed=9).save(tmp_path, overwrite=True)
    assert kgcn.load(tmp_path).seed == 9
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_a_full_disk_changes_nothing(result, tmp_path, monkeypatch):
    result.save(tmp_path)
    before, room = (
        {path: path.read_bytes() for path in tmp_path.iterdir()},
        iter([True, True, False]),
    )

    def fsync(_):
        if not next(room):
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(OSError, match="No space"):
        replace(result, seed=9).save(tmp_path, overwrite=True)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    "name", ["run.json", "model.safetensors", "tables.json", "tables.safetensors"]
)
def test_a_damaged_run_is_refused(name, tmp_path):
    for path in (SAVED / "1-embed").iterdir():
        content = path.read_bytes()
        (tmp_path / path.name).write_bytes(
            content[: len(content) // 2] if path.name == name else content
        )
    with pytest.raises(InputError, match="not a whole saved run"):
        kgcn.load(tmp_path)


def test_a_later_format_asks_for_an_upgrade(tmp_path):
    (tmp_path / "run.json").write_text('{"format": 99}')
    with pytest.raises(InputError, match="Upgrade"):
        kgcn.load(tmp_path)


def test_every_task_has_a_saved_run():
    assert {f"{FORMAT}-{task}" for task in TASKS} <= {path.name for path in SAVED.iterdir()}


@pytest.mark.parametrize("folder", sorted(SAVED.iterdir()), ids=lambda path: path.name)
def test_runs_saved_in_each_released_format_still_open(folder):
    """These folders are never rewritten. A new format adds folders beside them."""
    loaded, record = kgcn.load(folder), json.loads((folder / "run.json").read_text())
    again = json.loads(loaded.to_json())
    assert all(again[key] == value for key, value in record.items() if key != "format")
    for name in loaded.exported:
        table = getattr(loaded, name).reset_index()
        pd.testing.assert_frame_equal(table, pd.read_csv(folder / f"{name}.csv"), check_dtype=False)
    assert all(getattr(loaded, draw)().axes for draw in loaded.pictures.values())
    plt.close("all")
    if (answers := answer(loaded)) is not None:
        expected = pd.read_csv(folder / "answers.csv")
        pd.testing.assert_frame_equal(answers, expected, check_dtype=False, atol=1e-4)
