"""The loops that train the paper's classifier equal the model that they stand in for."""

import networkx as nx
import pytest
import torch
import torch.nn.functional as F
from torch.testing import assert_close

from kgcn.nn import KappaGCN, SparseMatrix, normalized_adjacency, receptive_field
from kgcn.tasks.paper_loops import PaperLoops
from kgcn.tasks.training import seeded

EDGES = torch.tensor(list(nx.karate_club_graph().to_directed().edges)).T
NODES, LABELS = torch.tensor([16, 11, 33, 4]), torch.tensor([0, 2, 1, 0])


def example(space, dtype=torch.float64, **options):
    model = KappaGCN(9, space, 3, **options).to(dtype)
    torch.nn.init.normal_(model.head.offset, std=0.5)
    x = SparseMatrix.from_tensor(torch.randn(34, 9).to(dtype) * (torch.rand(34, 9) < 0.5))
    inputs, blocks = receptive_field(normalized_adjacency(EDGES, 34, dtype=dtype), NODES, 2)
    return model, x[inputs], blocks


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64])
@pytest.mark.parametrize(  # the last rate drops every edge
    ("dropout", "edge_dropout"), [(0, 0), (0.5, 0), (0, 0.5), (0.3, 0.5), (0.5, 0.999)]
)
@pytest.mark.parametrize("activation", [None, torch.relu])
@pytest.mark.parametrize("space", ["E4", "H5", "H3xS2(0.5)xE2xK2"])
def test_same_masks_loss_and_gradients(space, activation, dropout, edge_dropout, dtype):
    model, x, blocks = example(
        space, dtype, activation=activation, dropout=dropout, edge_dropout=edge_dropout
    )
    with seeded(1):
        wanted, next_draw = F.cross_entropy(model(x, blocks), LABELS), torch.rand(1)
    with seeded(1):
        loss, gradients = PaperLoops(model).gradients(x, blocks, LABELS)
        assert torch.rand(1) == next_draw
    assert loss == pytest.approx(wanted.item())
    weights = list(model.parameters())
    tolerance = torch.finfo(dtype).eps ** 0.5
    for weight, gradient in zip(weights, torch.autograd.grad(wanted, weights), strict=True):
        assert_close(gradients[weight], gradient, rtol=tolerance, atol=tolerance)
    assert_close(PaperLoops(model.eval())(x, blocks), model(x, blocks))


def test_they_stand_in_only_for_the_papers_case():
    model, x, _ = example("H4")
    assert PaperLoops.suit(model, x)
    assert not PaperLoops.suit(model, x @ torch.eye(9).double())
    assert not PaperLoops.suit(model, x.to("meta"))
    for change in {"depth": 3}, {"dropconnect": 0.1}, {"activation": torch.tanh}:
        assert not PaperLoops.suit(example("H4", **change)[0], x)
