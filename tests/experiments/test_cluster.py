import os
import subprocess
import sys
from dataclasses import replace

import dask
import pytest
from distributed import Client, LocalCluster

from kgcn import InputError
from kgcn.cli.app import main
from kgcn.experiments import trials
from kgcn.experiments.trials import Runner, Trial
from kgcn.graphs import synthetic
from kgcn.reproductions.embeddings import embedding_trial


@pytest.fixture
def scheduler():
    options = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None}
    with LocalCluster(n_workers=0, **options) as cluster:
        yield cluster.scheduler_address


@pytest.fixture
def workers(scheduler, tmp_path):
    """Two processes of two threads, each with its own empty cache and no data folder."""
    started = []
    for number in range(2):
        (home := tmp_path / f"worker{number}").mkdir()
        env = {k: v for k, v in os.environ.items() if k != "KGCN_DATA"} | {"KGCN_CACHE": str(home)}
        command = [sys.executable, "-m", "dask", "worker", scheduler, "--host", "127.0.0.1"]
        command += ["--nthreads", "2", "--no-nanny", "--no-dashboard"]
        started.append(subprocess.Popen(command, cwd=home, env=env))
    try:
        with Client(scheduler) as client:
            client.wait_for_workers(2, timeout=120)
        yield started
    finally:
        for process in started:
            process.kill()
            process.wait()


def test_a_cluster_gives_the_local_table_though_a_worker_is_killed(
    scheduler, workers, tmp_path, monkeypatch
):
    graph = replace(synthetic.tree().subgraph(synthetic.tree().nodes < 85), name="ours alone")
    options = {"recipe": "paper", "epochs": 40, "objective": "distortion", "space": "H2"}
    work = [Trial(embedding_trial, graph, options | {"seed": seed}) for seed in range(12)]
    local = Runner(1, None).run(work)

    def report_process(graph, **settings):
        return embedding_trial(graph, **settings) | {"process": os.getpid()}

    def kill_the_first_to_report(folder, files, write=trials.write_together):
        if all(process.poll() is None for process in workers):
            text = b"".join(files.values())
            victim = next(p for p in workers if f'"process": {p.pid},'.encode() in text)
            victim.kill()
            victim.wait()
        write(folder, files)

    monkeypatch.setattr(trials, "write_together", kill_the_first_to_report)
    runner = Runner(scheduler=scheduler)
    remote = runner.run([replace(trial, function=report_process) for trial in work])
    assert set(remote["process"]) == {process.pid for process in workers}
    assert remote.drop(columns=["cpu_seconds", "process"]).equals(local.drop(columns="cpu_seconds"))
    assert local["value"].nunique() == len(list(runner.folder.iterdir())) == 12

    monkeypatch.setattr(trials, "code_version", lambda: "newer")
    with pytest.raises(InputError, match="another version"):
        runner.run(work[:1])


def test_a_scheduler_that_has_gone_is_a_clear_error(capsys):
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster:
        address = cluster.scheduler_address
    with dask.config.set({"distributed.comm.timeouts.connect": "0.2s"}):
        assert main(["reproduce", "table1", "--scheduler", address]) == 1
    assert "Cannot reach a Dask scheduler" in capsys.readouterr().err
    assert main(["reproduce", "table1", "--scheduler", address, "--jobs", "2"]) == 1
    assert "not both" in capsys.readouterr().err
