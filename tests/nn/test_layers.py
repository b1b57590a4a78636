"""The fast layer, head and model against the plain formulas."""

import copy

import networkx as nx
import pytest
import torch
import torch.nn.functional as F
from torch.testing import assert_close

from kgcn import InputError, Space
from kgcn import geometry as g
from kgcn.nn import (
    HyperplaneHead,
    KappaGCN,
    KappaGCNConv,
    aggregate,
    ambient,
    normalized_adjacency,
    receptive_field,
)
from kgcn.nn.dropout import drop_entries
from kgcn.nn.propagation import propagate
from kgcn.nn.sparse import SparseMatrix

SPACES = ["H5", "S5", "E5", "K5", "H3xS2xE2", "K2(-1e-9)xK2(1e-9)xH2(-4)"]
CLUB = nx.karate_club_graph()
EDGES = torch.tensor(list(CLUB.to_directed().edges)).T
LOOPED = torch.tensor(nx.to_numpy_array(CLUB, weight=None)) + torch.eye(34)
A = LOOPED / (LOOPED.sum(0) * LOOPED.sum(1, keepdim=True)).sqrt()


def plain_model(model, x):
    space = model.space
    for layer in model.layers:
        points = space.map(lambda x, k: g.left_matmul(A, x, k), space.expmap0(x @ layer.weight))
        x = (layer.activation or torch.clone)(space.logmap0(points))
    blocks = space.expmap0(x).split(space.dims, 1), model.head.weight.split(space.dims, 1)
    logits = 0
    for points, w, r, k in zip(*blocks, model.head.offset.T, space.curvatures, strict=True):
        p = g.expmap0(r[:, None] / 2 * F.normalize(w), k)
        logits = logits + g.hyperplane_logits(points, p, w / 4, k)
    return A @ logits


@pytest.mark.parametrize("size", [1e-3, 1.0])  # the larger wraps round the spheres
@pytest.mark.parametrize("activation", [None, torch.relu])
@pytest.mark.parametrize("space", SPACES)
def test_model_equals_plain_formulas_in_value_and_gradient(space, activation, size):
    model = KappaGCN(5, space, 3, depth=3, activation=activation).double()
    torch.nn.init.normal_(model.head.offset, std=0.5)
    x = (size * torch.randn(34, 5).double()).requires_grad_()
    fast, plain, probe = model(x, EDGES), plain_model(model, x), torch.randn(34, 3).double()
    assert_close(fast, plain)
    inputs = [x, *model.parameters()]
    assert_close(
        torch.autograd.grad(fast, inputs, probe), torch.autograd.grad(plain, inputs, probe)
    )


@pytest.mark.parametrize("size", [0, 1e-3, 1, 4, 50])  # up to and past both guards
@pytest.mark.parametrize("name", ["lift", "lower"])
def test_kernels_equal_their_definitions(name, size):
    space = Space("H3xS2xE2xK1").double()
    k, x = space.curvatures.detach(), size * torch.randn(40, 8).double()
    if name == "lower":
        x = 1.7 * ambient.lift(x, k, space)
        x[:30] += x[10:].clone()
        x[-1] = 0
        x = x[(x[:, 8] < 1e3) | (x[:, 8] > 1e9) | (size == 50)]  # between, rounding rules both
    inputs = [x, k]
    function, inputs = getattr(ambient, name), [part.requires_grad_() for part in inputs]
    fast, plain = function(*inputs, space), function.__wrapped__(*inputs, space)
    assert_close(fast, plain, rtol=1e-6, atol=1e-7)
    probe = torch.randn_like(fast)
    found, wanted = (torch.autograd.grad(y, inputs, probe) for y in (fast, plain))
    assert_close(found, wanted, rtol=1e-5, atol=1e-6)


@pytest.mark.parametrize("size", [0, 1e-3, 1, 4, 50])
def test_the_heads_kernels_equal_their_definition(size):
    head = HyperplaneHead("H3xS2xE2xK1", 3).double()
    torch.nn.init.normal_(head.weight)
    head.offset.data = min(size, 2) * torch.randn(3, 4).double()
    u = (size * torch.randn(150, 8).double()).requires_grad_()  # more than one tile holds
    fast, plain = head(u), head._logits(u, head.weight, head.offset, head.space.curvatures)
    assert_close(fast, plain, rtol=1e-6, atol=1e-7)
    probe = torch.randn_like(fast) * (torch.rand(150, 1) < 0.7)  # empty rows are skipped
    found, wanted = (torch.autograd.grad(y, [u, *head.parameters()], probe) for y in (fast, plain))
    assert_close(found, wanted, rtol=1e-5, atol=1e-6)


@pytest.mark.parametrize("space", ["E3", "H2xK1xS1(2)"])
def test_second_derivatives_reach_the_weights_and_curvatures(space):
    model, x = KappaGCN(2, space, 2).double(), torch.randn(34, 2).double()
    names, weights = zip(*model.named_parameters(), strict=True)

    def logits(*values):
        return torch.func.functional_call(model, dict(zip(names, values, strict=True)), (x, EDGES))

    assert torch.autograd.gradgradcheck(logits, weights, fast_mode=True)


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64])
@pytest.mark.parametrize("width", [1, 2, 15, 16, 66, 147])
def test_sparse_products_of_every_width(width, dtype):
    dense = torch.randn(7, 5).to(dtype) * (torch.rand(7, 5) < 0.5)
    x, probe = torch.randn(5, width).to(dtype).requires_grad_(), torch.randn(7, width).to(dtype)
    probe[2] = 0
    products = SparseMatrix.from_tensor(dense) @ x, dense @ x
    assert_close(*((y, torch.autograd.grad(y, x, probe)) for y in products))


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float64, torch.int64])
def test_a_product_takes_the_precision_of_its_dense_side(dtype):
    a, x = SparseMatrix.from_tensor(2 * torch.eye(3).to(dtype)), torch.randn(3, 2).requires_grad_()
    assert_close(a @ x, 2 * x)
    assert_close(torch.autograd.grad((a @ x).sum(), x)[0], torch.full((3, 2), 2.0))


@pytest.mark.parametrize("shape", [(34, 3), (34, 5), (4,), (2, 34, 4)])
def test_vectors_of_another_space_are_refused(shape):
    u, space, a = torch.ones(shape), Space("H4"), normalized_adjacency(EDGES, 34)
    calls = [lambda: HyperplaneHead(space, 2)(u), lambda: aggregate(a, u, space)]
    if len(shape) == 2:
        calls += [lambda: propagate(a, u, space, 0.1), lambda: ambient.lower(u, u[0, :1], space)]
    for call in calls:
        with pytest.raises(InputError, match=r"shape|column"):
            call()


def test_first_and_second_derivatives_in_features_and_edge_weights():
    layer = KappaGCNConv(2, "H2xS2").double()
    edges = torch.tensor([[0, 1, 1, 2], [1, 0, 2, 1]])
    inputs = (
        torch.randn(3, 2).double().requires_grad_(),
        (torch.rand(4) + 1).double().requires_grad_(),
    )
    assert torch.autograd.gradcheck(lambda x, w: layer(x, edges, w), inputs)
    assert torch.autograd.gradgradcheck(lambda x, w: layer(x, edges, w), inputs)


@pytest.mark.filterwarnings("ignore:Sparse")
def test_every_form_of_graph_and_features_agrees():
    model, x = KappaGCN(5, "H3xS2", 3), torch.randn(34, 5) * (torch.rand(34, 5) < 0.5)
    a = (LOOPED - torch.eye(34)).float()
    forms = (
        a,
        a.to_sparse(),
        a.to_sparse_csr(),
        LOOPED,
        EDGES.int(),
        normalized_adjacency(EDGES, 34),
    )
    for graph in forms:
        for features in x, x.to_sparse(), SparseMatrix.from_tensor(x):
            assert_close(model(features, graph), model(x, EDGES))


def test_messages_flow_from_source_to_target():
    layer = KappaGCNConv(2, "E2")
    torch.nn.init.eye_(layer.weight)
    found = layer(torch.eye(2), torch.tensor([[0], [1]]), torch.tensor([3.0]))
    assert_close(found, torch.tensor([[1, 0], [3 / 2, 1 / 4]]))


@pytest.mark.parametrize("depth", [1, 2, 4])
def test_receptive_field_changes_nothing(depth):
    model, x = KappaGCN(5, "H3xS2", 3, depth=depth), torch.randn(34, 5)
    a, nodes = normalized_adjacency(EDGES, 34), torch.tensor([16, 11])
    inputs, blocks = receptive_field(a, nodes, depth)
    assert_close(model(x[inputs], blocks), model(x, a)[nodes])
    assert depth == 4 or len(inputs) < 34


@pytest.mark.parametrize("depth", [1, 2, 3])
@pytest.mark.parametrize("space", ["H4", "S4", "K4", "E4", "H3xS2xE2xK2"])
def test_every_parameter_gets_a_gradient_and_matters(space, depth):
    model = KappaGCN(5, space, 3, depth=depth, dropout=0.2, edge_dropout=0.2, dropconnect=0.1)
    x, y = torch.randn(34, 5), torch.randint(3, (34,))
    F.cross_entropy(model(x, EDGES), y).backward()
    assert all(p.grad.isfinite().all() and p.grad.any() for p in model.parameters())
    assert model.space.raw is None or model.space.raw.grad.all()
    before = model.eval()(x, EDGES)
    assert torch.equal(before, model(x, EDGES))
    model.layers[-1].weight.data[0, 0] += 0.5
    assert not torch.allclose(before, model(x, EDGES))


@pytest.mark.parametrize("space", ["H4", "S4", "E4"])
def test_zero_weights_have_the_flat_gradient(space):
    model, x = KappaGCN(5, space, 3).double(), torch.randn(34, 5).double()
    first = torch.nn.init.zeros_(model.layers[0].weight)
    wanted = torch.autograd.grad((A @ A @ x @ first @ model.head.weight.T).sum(), first)
    assert_close(torch.autograd.grad(model(x, EDGES).sum(), first), wanted)
    torch.nn.init.normal_(first)
    torch.nn.init.zeros_(model.head.weight)
    gradients = torch.autograd.grad(model(x, EDGES).sum(), list(model.parameters()))
    assert all(gradient.isfinite().all() for gradient in gradients)


@pytest.mark.parametrize("size", [1e-30, 1e4, 1e8])
@pytest.mark.parametrize("space", ["H4", "S4", "H2xS2xE2"])
def test_extreme_features_and_empty_rows_stay_finite(space, size):
    model = KappaGCN(5, space, 3, depth=3, edge_dropout=0.8)
    logits = model(size * torch.randn(36, 5), EDGES)  # the last two nodes are isolated
    gradients = torch.autograd.grad(logits.sum(), list(model.parameters()))
    assert all(value.isfinite().all() for value in (logits, *gradients))


def test_copies_casts_and_devices_keep_the_curvatures():
    model, x = KappaGCN(5, "H3xS2xK1", 3), torch.randn(34, 5)
    model.space.set_curvatures(torch.tensor([-0.3, 2.0, 0.7]))
    fresh, wanted = KappaGCN(5, "H3xS2xK1", 3), model(x, EDGES)
    fresh.load_state_dict(model.state_dict())
    assert torch.equal(fresh(x, EDGES), wanted)
    twin = copy.deepcopy(model).double()
    assert twin.head.space is twin.layers[0].space is not model.space
    assert_close(twin(x.double(), EDGES).float(), wanted, rtol=1e-4, atol=1e-4)
    assert model.to("meta")(x.to("meta"), EDGES.to("meta")).shape == (34, 3)


def test_sparse_dropout_is_unbiased():
    ones = SparseMatrix.from_tensor(torch.ones(300, 300))
    kept = drop_entries(ones, 0.3)
    assert len(kept.values) / 90_000 == pytest.approx(0.7, abs=0.01)
    assert (kept @ torch.ones(300, 1)).mean() == pytest.approx(300, rel=0.01)


@pytest.mark.parametrize(
    ("edges", "weights", "message"),
    [
        ([[0, 1], [1, 3]], None, "Edge 1 names a node outside"),
        ([[0, -1], [1, 2]], None, "Edge 1 names a node outside"),
        ([[0, 1], [1, 2]], [1.0, -1.0], "Edge 1 has a negative"),
        ([[0, 1], [1, 2]], [float("nan"), 1.0], "Edge 0 has a negative or missing"),
        ([[0, 1], [1, 2]], [1.0], "2 edges"),
        ([[0, 1], [1, 2], [0, 2]], None, r"shape \(2, edges\)"),
        ([[0.0, 1.0], [1.0, 2.0]], None, "must hold integers"),
    ],
)
def test_bad_graphs_are_refused(edges, weights, message):
    with pytest.raises(InputError, match=message):
        KappaGCNConv(2, "H2")(
            torch.ones(3, 2), torch.tensor(edges), weights and torch.tensor(weights)
        )
