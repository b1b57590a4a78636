"""Every layer and model compiles as one graph, and runs on a device that holds no numbers."""

import networkx as nx
import pytest
import torch
from torch.testing import assert_close

from kgcn import geometry, nn

EDGES = torch.tensor(list(nx.karate_club_graph().to_directed().edges)).T
SPACE = "H3xS2"
MODULES = {
    "KappaGCNConv": lambda: nn.KappaGCNConv(5, SPACE, activation=torch.relu),
    "HGCNConv": lambda: nn.HGCNConv(5, SPACE, attention=True),
    "HyperplaneHead": lambda: nn.HyperplaneHead(SPACE, 3),
    "FermiDiracHead": lambda: nn.FermiDiracHead(SPACE, learn=True),
    "TangentHead": lambda: nn.TangentHead(SPACE, 3),
    "KappaGCN": lambda: nn.KappaGCN(5, "K2xE1", 3, dropout=0.5, edge_dropout=0.5),
    "KappaPageRank": lambda: nn.KappaPageRank(5, SPACE, 3, teleport=0.5, dropout=0.5),
    "HGCN": lambda: nn.HGCN(5, SPACE, 3, depth=1, aggregation="origin", dropconnect=0.5),
}


def example(name, device="cpu"):
    x = torch.randn(34, 5).div(3).to(device).requires_grad_()
    inputs = (x,) if name in ("HyperplaneHead", "TangentHead") else (x, EDGES.to(device))
    module = MODULES[name]().to(device)
    return module, inputs, [x, *module.parameters()]


@pytest.mark.parametrize("name", MODULES)
def test_it_compiles_whole(name):
    module, inputs, leaves = example(name)
    compiled = torch.compile(module.eval(), fullgraph=True, backend="eager")
    results = compiled(*inputs), module(*inputs)
    found, wanted = ((y, torch.autograd.grad(y.square().sum(), leaves)) for y in results)
    assert_close(found, wanted, rtol=1e-3, atol=1e-3)


@pytest.mark.parametrize("name", MODULES)
def test_a_training_step_stays_on_its_device(name):
    module, inputs, leaves = example(name, "meta")
    assert all(g.is_meta for g in torch.autograd.grad(module(*inputs).sum(), leaves))


def test_the_geometry_compiles_whole():
    def walk(x, y):
        middle = geometry.geodesic(0.5, x, y, -1.0)
        return geometry.pairwise_dist(middle, y, -1.0), geometry.hyperplane_logits(x, y, y, -1.0)

    x, y = torch.randn(2, 4, 3) / 4
    assert_close(torch.compile(walk, fullgraph=True, backend="eager")(x, y), walk(x, y))
