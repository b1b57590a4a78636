from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
import torch
from torch.testing import assert_close

import kgcn
from kgcn import InputError, Space, as_graph
from kgcn.graphs.distances import distances
from kgcn.tasks import distortion
from kgcn.tasks.distortion import Pairs, distortion_loss, measure
from kgcn.tasks.starts import sarkar

TRIANGLES = nx.disjoint_union_all([nx.cycle_graph(3), nx.cycle_graph(3), nx.empty_graph(2)])


def ratios(graph, space, points):
    hops = torch.from_numpy(distances(graph))
    counts = (hops > 0) & hops.isfinite()
    return space.pairwise_dist(points, points) / hops.where(counts, 1), counts


@pytest.mark.parametrize("softness", [0, 0.05])
@pytest.mark.parametrize(
    ("text", "size", "anchors", "tolerance"),
    [("H3", 0.5, 300, 1e-3), ("S3", 1.5, 300, 1e-2), ("K3", 1, 70, 1e-3),
     ("H2xS2xE1xK2(-1e-4)", 0.5, 300, 1e-3),
     ("H3", 2.5, 300, 1e-4)],  # the last is deep enough to need float64
)  # fmt: skip
def test_kernel_equals_the_definition(text, size, anchors, tolerance, softness):
    network = nx.gnm_random_graph(300, 330, seed=0)  # two tiles, and several components
    nx.set_edge_attributes(network, {edge: 2 + sum(edge) % 3 for edge in network.edges}, "length")
    graph, space = as_graph(network), Space(text).double()
    u = (size * torch.randn(300, space.dim).double()).requires_grad_()
    ratio, counts = ratios(graph, space, space.expmap0(u))
    ratio = ratio[:anchors][counts.triu()[:anchors]]
    plain = (
        ((ratio - 1) ** 2 + softness**2).sqrt() - softness if softness else (ratio**2 - 1) ** 2
    ).mean()
    fast = distortion_loss(
        u, space.curvatures, space, Pairs(graph, np.arange(300), anchors), softness
    )
    assert_close(fast, plain, rtol=1e-5, atol=0)
    inputs = [u, space.raw]
    for found, wanted in zip(
        torch.autograd.grad(fast, inputs), torch.autograd.grad(plain, inputs), strict=True
    ):
        assert (found - wanted).norm() < tolerance * wanted.norm()


def test_kernel_is_accurate_on_a_deep_tree():
    graph, everyone = as_graph(nx.balanced_tree(2, 7)), np.arange(255)
    u, k = sarkar(graph, everyone, 3, radius=24)
    space = Space(f"H3({k})").double()
    fast = distortion_loss(u, space.curvatures, space, Pairs(graph, everyone, 255))
    assert fast.item() == pytest.approx(
        measure(graph, space.expmap0(u), space)["distortion"], rel=1e-5
    )


def test_mean_average_precision_by_hand():
    # On a line in the order 0, 2, 1: node 0 meets a stranger before its neighbour, and so does 2.
    points = torch.tensor([[0.0], [3.0], [1.0]]).double()
    found = measure(as_graph(nx.path_graph(3)), points, Space("E1").double())
    assert found["mean_average_precision"] == pytest.approx((1 / 2 + 1 + 1 / 2) / 3)


@pytest.mark.parametrize("objective", ["distortion", "relative_error"])
@pytest.mark.parametrize(
    ("recipe", "text"),
    [("paper", "H2xS2"), ("tuned", "H2xS2"), ("tuned", "K2xH2(-0.3)"), ("tuned", "auto")],
)
def test_the_report_is_that_of_the_coordinates(recipe, text, objective):
    graph = as_graph(nx.les_miserables_graph())
    result = kgcn.embed(graph, text, dim=4, recipe=recipe, objective=objective, epochs=40)
    ratio, counts = ratios(
        graph, result.geometry(), torch.tensor(result.embedding.loc[graph.nodes].to_numpy())
    )
    assert result.distortion == pytest.approx(((ratio[counts] ** 2 - 1) ** 2).mean().item())
    assert result.relative_error == pytest.approx((ratio[counts] - 1).abs().mean().item())
    assert getattr(result, objective) == pytest.approx(
        result.history["training_loss"].min(), rel=0.01
    )
    assert "(" not in text or result.factors[1]["curvature"] == -0.3


@pytest.mark.parametrize(
    ("network", "text"),
    [
        (nx.balanced_tree(2, 4), "S3"),
        (nx.cycle_graph(20), "H3"),
        (nx.grid_2d_graph(5, 5), "K3"),
        (nx.path_graph(20), "H1xS2"),
    ],
)
def test_free_curvature_is_never_worse_than_flat(network, text):
    curved, flat = (kgcn.embed(network, space, epochs=200) for space in (text, "E3"))
    assert curved.distortion <= 1.02 * flat.distortion + 1e-12
    assert curved.space == text


@pytest.mark.parametrize("recipe", ["paper", "tuned"])
@pytest.mark.parametrize("text", ["H2", "S2", "H1xS1xE3"])
@pytest.mark.parametrize(
    "network", [TRIANGLES, nx.path_graph(2), nx.path_graph(200)], ids=["triangles", "edge", "path"]
)
def test_awkward_graphs_stay_finite(network, text, recipe):
    result = kgcn.embed(network, text, recipe=recipe, epochs=30)
    assert len(result.embedding) == len(network)
    assert np.isfinite(result.embedding).all(axis=None)
    assert np.isfinite(
        [result.distortion, result.mean_average_precision, *result.history["training_loss"]]
    ).all()
    assert recipe == "paper" or result.distortion < 0.01


def test_a_tree_spreads_round_the_disk():
    result = kgcn.embed(nx.balanced_tree(3, 4), "H2", epochs=100)
    x, y = result.plot().axes[0].collections[-1].get_offsets().T
    turns = np.sort(np.arctan2(y, x))
    assert np.diff(turns, append=turns[0] + 2 * np.pi).max() < 2.2  # the root has three branches
    assert result.distortion < 0.01


@pytest.mark.parametrize("unit", [1e-6, 1e6])
def test_the_units_of_lengths_do_not_matter(unit):
    graph = replace(as_graph(nx.cycle_graph(20)), lengths=np.full(20, unit))
    result = kgcn.embed(graph, "K2", epochs=300)
    assert result.distortion < 1e-3
    assert result.factors[0]["curvature"] == pytest.approx((2 * np.pi / 20 / unit) ** 2, rel=0.1)


def test_large_graphs_use_landmarks_and_say_so(monkeypatch):
    monkeypatch.setattr(distortion, "MAX_PAIRS", 1000)
    graph = as_graph(nx.grid_2d_graph(20, 20))
    result = kgcn.embed(graph, "E2", epochs=50)
    exact = measure(graph, torch.tensor(result.embedding.to_numpy()), result.geometry())
    assert result.estimated
    assert "estimated" in repr(result)
    assert result.distortion == pytest.approx(exact["distortion"], rel=0.15)


def test_pairs_of_a_large_ring_take_memory_linear_in_its_size():
    n = 100_000
    pairs = Pairs(as_graph(nx.cycle_graph(n)), np.arange(n), distortion.landmark_count(n))
    assert sum(tile.nbytes for tile in pairs.tiles) < 400 * n
    assert pairs.longest == n / 2


def test_a_seed_repeats():
    first, again, other = (
        kgcn.embed(nx.petersen_graph(), "S2", seed=s, epochs=20) for s in (0, 0, 1)
    )
    assert first.embedding.equals(again.embedding)
    assert not first.embedding.equals(other.embedding)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"space": "H4", "dim": 5}, "4 dimensions, not 5"),
        ({"dim": 0}, "dimension"),
        ({"objective": "map"}, "objective"),
    ],
)
def test_errors_name_the_cause(options, message):
    with pytest.raises(InputError, match=message):
        kgcn.embed(TRIANGLES, **options)
