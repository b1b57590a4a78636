"""The HGCN layer, its attention, its heads and the model."""

import copy

import networkx as nx
import pytest
import torch
from torch.testing import assert_close

from kgcn import InputError, Space, geometry
from kgcn.nn import HGCN, EdgeAttention, FermiDiracHead, HGCNConv, normalized_adjacency

CLUB = torch.tensor(list(nx.karate_club_graph().to_directed().edges)).T


@pytest.fixture(autouse=True)
def seed():
    with torch.random.fork_rng():
        torch.manual_seed(0)
        yield


@pytest.mark.parametrize("aggregation", ["node", "origin"])
def test_the_layer_is_the_posters_formula_in_a_product(aggregation):
    layer = HGCNConv(5, "H3xS2xE2", activation=torch.relu, aggregation=aggregation).double()
    torch.nn.init.normal_(layer.bias, std=0.3)
    x, weights = 0.4 * torch.randn(34, 5).double(), torch.rand(CLUB.shape[1]).double()
    a = torch.eye(34).double().index_put((CLUB[1], CLUB[0]), weights)
    a, space = a / a.sum(1, keepdim=True), layer.space
    h = space.map(geometry.mobius_add, space.expmap0(x @ layer.weight), space.expmap0(layer.bias))
    base = h if aggregation == "node" else torch.zeros_like(h)
    mean = (a[..., None] * space.map(geometry.logmap, base[:, None], h[None])).sum(1)
    expected = space.logmap0(space.map(geometry.expmap, base, mean)).relu()
    assert_close(layer(x, CLUB, weights), expected)


def test_edge_lists_and_sparse_matrices_agree():
    model, x = HGCN(5, "H3xS2", 3, attention=True), torch.randn(34, 5).relu()
    matrix = torch.zeros(34, 34).index_put(tuple(CLUB), torch.ones(())).to_sparse()
    assert_close(model(x.to_sparse(), matrix), model(x, CLUB))


def test_attention_on_a_star_sums_to_one_over_each_nodes_neighbours():
    star = torch.tensor(list(nx.star_graph(20).to_directed().edges)).T
    a = normalized_adjacency(star, 22, symmetric=False)  # node 21 is isolated
    for size in 1e6, 1:
        weights = EdgeAttention(4)(size * torch.randn(22, 4), a) @ torch.eye(22)
        assert_close(weights.sum(1), torch.ones(22))
        assert torch.equal(weights > 0, a @ torch.eye(22) > 0)
    assert weights[0, :21].max() > 2 * weights[0, :21].min()


@pytest.mark.parametrize("aggregation", ["node", "origin"])
@pytest.mark.parametrize("classes", [None, 3])
def test_every_parameter_and_each_layers_curvatures_get_a_gradient(aggregation, classes):
    model = HGCN(5, "H3xS2xK2xE2", classes, depth=3, aggregation=aggregation, attention=True)
    head, x = FermiDiracHead(model.space, learn=True), torch.randn(34, 5)
    out = model(x, CLUB)
    (out if classes else head(out, CLUB)).square().sum().backward()
    assert len({id(layer.space.raw) for layer in model.layers}) == 3
    for name, parameter in (
        model if classes else torch.nn.ModuleList([model, head])
    ).named_parameters():
        assert parameter.grad.isfinite().all() and parameter.grad.any(), name
        assert parameter.grad.all() or not name.endswith("raw"), name
    with torch.no_grad():
        model.layers[1].weight += 0.1
    assert not torch.allclose(model(x, CLUB), out)


def test_a_space_object_is_shared_by_the_layers():
    space = Space("H4")
    assert all(layer.space is space for layer in HGCN(5, space).layers)


def test_curvatures_follow_the_model():
    model, x = HGCN(5, "H2xS2", 2), torch.randn(34, 5)
    model.layers[0].space.set_curvatures(torch.tensor([-3.0, 0.2]))
    fresh = HGCN(5, "H2xS2", 2)
    fresh.load_state_dict(model.state_dict())
    assert torch.equal(fresh(x, CLUB), model(x, CLUB))
    assert_close(copy.deepcopy(model).double()(x.double(), CLUB).float(), model(x, CLUB))


def test_it_runs_on_another_device_without_reading_values():
    model = HGCN(5, "H2xS2xE1", attention=True, dropout=0.5).to("meta")
    head, edges = FermiDiracHead(model.space).to("meta"), CLUB.to("meta")
    logits = head(model(torch.empty(34, 5, device="meta"), edges), edges)
    assert logits.is_meta and logits.shape == (CLUB.shape[1],)


def test_the_fermi_dirac_head_is_its_formula():
    head, u = FermiDiracHead("H2xS2", r=3.0, t=0.5), 0.4 * torch.randn(34, 4)
    distances = head.space.dist(*head.space.expmap0(u)[CLUB])
    assert_close(head(u, CLUB).sigmoid(), 1 / (1 + ((distances**2 - 3) / 0.5).exp()))


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: HGCNConv(3, "H2", aggregation="local"), "'node' or 'origin'"),
        (lambda: HGCN(3, "H2", depth=0), "depth"),
        (lambda: FermiDiracHead("H2", t=0), "width"),
    ],
)
def test_bad_options_are_refused(build, message):
    with pytest.raises(InputError, match=message):
        build()
