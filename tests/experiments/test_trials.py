import os
from dataclasses import replace

import numpy as np
import pytest

from kgcn import Graph, InputError
from kgcn.experiments import trials
from kgcn.experiments.trials import Runner, Trial
from kgcn.reproductions.embeddings import embedding_trial


def square(graph, number, log, stop=None):
    if number == 3 and stop and os.environ.get("STOP"):
        raise KeyboardInterrupt
    with open(log, "a") as file:  # noqa: PTH123
        file.write(str(number))
    return {"value": number**2}


def test_an_interrupted_run_resumes_and_ignores_half_written_files(tmp_path, monkeypatch):
    log, runner = tmp_path / "log", Runner(1)
    work = [
        Trial(square, "tree", {"number": n, "log": str(log), "stop": True}) for n in (1, 2, 3, 4)
    ]
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setenv("STOP", "yes")
        runner.run(work)
    assert len(list(runner.folder.iterdir())) == 2
    (runner.folder / f"{work[0].key()}.json").write_text('{"value": ')
    assert runner.run(work)["value"].tolist() == [1, 4, 9, 16]
    assert log.read_text() == "12" + "134"


def test_the_key_follows_settings_data_and_code_but_not_labels(monkeypatch):
    trial = Trial(square, "tree", {"number": 1, "log": ""})
    key = trial.key()
    assert key == replace(trial, settings={"log": "", "number": 1}, labels={"row": 2}).key()
    assert key != replace(trial, settings={"number": 2, "log": ""}).key()
    other_file = replace(trials.dataset("tree"), sources={"tree.npz": "another hash"})
    for name, value in ("code_version", lambda: "new"), ("dataset", lambda name: other_file):
        with monkeypatch.context() as patch:
            patch.setattr(trials, name, value)
            assert key != trial.key()


def test_workers_match_one_process_and_a_killed_one_loses_nothing(tmp_path):
    options = {"recipe": "paper", "epochs": 3, "objective": "distortion"}
    work = [Trial(embedding_trial, "tree", options | {"space": space}) for space in ("H2", "S2")]
    alone, runner = Runner(1, tmp_path / "alone").run(work), Runner(2, tmp_path / "shared")
    assert runner.run(work)["value"].equals(alone["value"])
    with pytest.raises(InputError, match="worker was killed"):
        runner.run([*work, Trial(lambda graph: os._exit(9), "tree", {})])
    assert len(list(runner.folder.iterdir())) == 2


def test_a_trial_takes_any_graph_and_its_key_follows_what_the_graph_holds():
    def total(graph):
        return {"value": float(graph.features.sum()), "process": os.getpid()}

    ones = Graph.from_edges([(0, 1), (1, 2)], 3, features=np.ones((3, 2)), name="mine")
    twos = replace(ones, features=2 * ones.features)
    rows = Runner(1, None).run([Trial(total, graph, {}) for graph in (ones, twos)], title=None)
    assert rows["value"].tolist() == [6, 12]
    assert set(rows["dataset"]) == {"mine"} and set(rows["process"]) == {os.getpid()}
    assert not Runner().folder.exists()
    assert Trial(total, ones, {}).key() == Trial(total, replace(ones), {}).key()
