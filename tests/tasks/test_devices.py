"""Each task gives the CPU's result on another device, and leaves no tensor on the wrong side."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import torch
from elsewhere import DEVICE, Elsewhere

import kgcn
from kgcn.cli.app import main
from kgcn.graphs.synthetic import society
from kgcn.tasks import distortion

STILL = {"dropout": 0.0}  # other devices draw their own masks
RUNS = [
    ("classify", STILL | {"teleport": 0.5}),
    ("classify", STILL | {"teleport": 0.5, "batch": 10}),
    ("classify", STILL | {"recipe": "paper", "edge_dropout": 0.0}),
    ("classify", STILL | {"layer": "hgcn"}),
    ("predict_links", {"dropconnect": 0.0, "attention": True, "aggregation": "node"}),
    ("predict_links", {"dropconnect": 0.0, "batch": 20, "layer": "kappa"}),
    ("embed", {"recipe": "paper"}),
    ("embed", {"objective": "relative_error"}),
]


@pytest.mark.parametrize(("task", "options"), RUNS)
def test_another_device_gives_the_same_run(task, options, tmp_path):
    graph = replace(society(60), labels=pd.Categorical(["a", "b", None] * 20))
    graph = replace(graph, features=None) if options.get("layer") else graph
    run, options = getattr(kgcn, task), options | {"epochs": 2}
    space = "H2(-1)xS2(0.1)" if "objective" in options else "H2xS2xE1"
    here = run(graph, space, **options)
    with Elsewhere() as device:
        there = run(graph, space, device=DEVICE, **options)
    assert device.steps or "objective" in options
    assert there.settings["device"] == str(DEVICE)
    pd.testing.assert_frame_equal(there.history, here.history, rtol=1e-3)
    pd.testing.assert_frame_equal(there.embedding, here.embedding, rtol=1e-2, atol=1e-3)
    assert all(tensor.is_cpu for tensor in there.weights.values())


@pytest.mark.parametrize("device", ["gpu", "cuda:99", "meta"])
@pytest.mark.parametrize("command", ["embed", "link", "search"])
def test_a_device_that_cannot_train_is_refused(command, device, capsys):
    assert main([command, "tree", "--device", device]) == 1
    assert f"Cannot train on the device '{device}'" in capsys.readouterr().err


@pytest.mark.parametrize("anchors", [300, 70])
@pytest.mark.parametrize("block", [1, 256 * 300, 2**23])
def test_the_distortion_is_the_same_in_blocks_of_any_size(anchors, block, monkeypatch):
    monkeypatch.setattr(distortion, "BLOCK", block)
    space, pairs = (
        kgcn.Space("H2xS2").double(),
        distortion.Pairs(society(300), np.arange(300), anchors),
    )
    u, k = torch.randn(300, 4).double().div(3).requires_grad_(), space.curvatures
    fast = distortion.distortion_loss(u, k, space, pairs)
    plain = distortion._defined_loss(u, k, space, pairs, 0.0)
    found, wanted = ((loss, torch.autograd.grad(loss, u)) for loss in (plain, fast))
    torch.testing.assert_close(found, wanted, rtol=1e-4, atol=1e-6)
