"""The algebra, as properties of random points."""

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.testing import assert_close

from kgcn import InputError
from kgcn import geometry as g

# Within these bounds no point leaves the ball, and no sum passes a sphere's far pole.
curvatures = st.one_of(st.floats(-2, 1), st.sampled_from([-1e-9, 0.0, 1e-9]))
points = st.lists(st.floats(-0.28, 0.28), min_size=3, max_size=3).map(
    lambda x: torch.tensor(x, dtype=torch.float64)
)
clouds = st.lists(points, min_size=4, max_size=4).map(torch.stack)
weights = st.lists(st.floats(0.01, 0.4), min_size=4, max_size=4).map(
    lambda w: torch.tensor(w, dtype=torch.float64)
)
scalars = st.floats(-1.3, 1.3)


@given(points, points, points, curvatures)
def test_gyrogroup_laws(x, y, z, k):
    add, gyr = (lambda a, b: g.mobius_add(a, b, k)), (lambda a, b, c: g.gyration(a, b, c, k))
    assert_close(add(0 * x, y), y)
    assert_close(add(-x, x), 0 * x)
    assert_close(add(-x, add(x, y)), y)
    assert_close(add(x, add(y, z)), add(add(x, y), gyr(x, y, z)))
    assert_close(add(x, y), gyr(x, y, add(y, x)))
    assert_close(gyr(x, y, z), gyr(add(x, y), y, z))
    assert_close(gyr(x, y, add(z, x)), add(gyr(x, y, z), gyr(x, y, x)))
    assert_close(gyr(x, y, z).norm(), z.norm())


@given(scalars, scalars, points, curvatures)
def test_scaling_laws(r, s, x, k):
    times = lambda r, x: g.mobius_scale(r, x, k)  # noqa: E731
    assert_close(times(r + s, x), g.mobius_add(times(r, x), times(s, x), k))
    assert_close(times(r * s, x), times(r, times(s, x)))
    assert_close(g.dist(0 * x, times(r, x), k), abs(r) * g.dist(0 * x, x, k))


@given(points, points, points, curvatures)
def test_distance_is_a_metric_that_sliding_keeps(x, y, z, k):
    assert_close(g.dist(x, y, k), g.dist(y, x, k))
    assert g.dist(x, z, k) <= g.dist(x, y, k) + g.dist(y, z, k) + 1e-12
    assert_close(g.dist(g.mobius_add(z, x, k), g.mobius_add(z, y, k), k), g.dist(x, y, k))


@given(points, points, points, curvatures)
def test_maps_invert_and_transport_keeps_length(x, y, v, k):
    assert_close(g.expmap(x, g.logmap(x, y, k), k), y)
    carried = g.conformal_factor(y, k) * g.transport(x, y, v, k).norm()
    assert_close(carried, g.conformal_factor(x, k) * v.norm())


@given(clouds, weights, points, curvatures)
def test_midpoint_lemma(x, w, shift, k):
    middle = g.gyromidpoint(x, w, k)
    assert_close(g.gyromidpoint(g.mobius_add(shift, x, k), w, k), g.mobius_add(shift, middle, k))
    assert_close(g.gyromidpoint(x, 7 * w, k), middle)
    halfway = g.gyromidpoint(x[:2], torch.ones(2), k)
    assert_close(g.dist(x[0], halfway, k), g.dist(x[0], x[1], k) / 2)
    assert_close(g.gyromidpoint(x, w, 0), w @ x / w.sum())


@given(clouds, st.lists(weights, min_size=2, max_size=2).map(torch.stack), curvatures)
def test_left_multiplication_lemma(x, a, k):
    assert_close(g.left_matmul(torch.eye(4), x, k), x)
    assert_close(g.mobius_scale(1.5, g.left_matmul(a, x, k), k), g.left_matmul(1.5 * a, x, k))
    assert_close(g.left_matmul(a, x, 0), a @ x)


@pytest.mark.parametrize("k", [-1.0, 0.0, 1.0])
def test_gradients_where_other_libraries_lose_them(k):
    x = torch.tensor([[0.3, -0.2]], requires_grad=True)
    assert torch.equal(torch.autograd.grad(g.dist(x, x, k).sum(), x)[0], torch.zeros(1, 2))
    assert torch.autograd.grad(g.pairwise_dist(x, x, k).sum(), x)[0].abs().max() == 0

    w = torch.zeros(2, 3, requires_grad=True)
    found = torch.autograd.grad(g.right_matmul(x, w, k).sum(), w)[0]
    assert_close(found, g.logmap0(x, k).T.expand(2, 3))

    origin = torch.zeros(2)
    for function in g.logmap0, g.expmap0:
        assert_close(torch.func.jacrev(function)(origin, k), torch.eye(2))


@pytest.mark.filterwarnings("ignore:Sparse")
@pytest.mark.parametrize("layout", [torch.sparse_coo, torch.sparse_csr])
@pytest.mark.parametrize("k", [-1.0, 1.0])
def test_sparse_left_matmul_equals_dense(layout, k):
    a = torch.rand(5, 6).double() * (torch.rand(5, 6) < 0.5)
    a[2] = 0
    x = (0.2 * torch.randn(6, 3).double()).requires_grad_()
    sparse, dense = g.left_matmul(a.to_sparse(layout=layout), x, k), g.left_matmul(a, x, k)
    assert_close(sparse, dense)
    assert not sparse[2].any()
    assert_close(torch.autograd.grad(sparse.sum(), x), torch.autograd.grad(dense.sum(), x))


def test_sparse_left_matmul_on_a_million_points():
    nodes = torch.arange(1_000_000)  # dense, this matrix would take four terabytes
    entries = torch.stack([nodes, nodes.roll(1)])
    shift = torch.sparse_coo_tensor(entries, torch.ones(len(nodes)), check_invariants=False)
    x = torch.rand(len(nodes), 2) / 2
    assert_close(g.left_matmul(shift, x, -1), x.roll(1, 0))


def test_bad_weights_are_refused():
    with pytest.raises(InputError, match="negative"):
        g.gyromidpoint(torch.zeros(2, 2), torch.tensor([2.0, -1.0]), -1)
    with pytest.raises(InputError, match="as many weights"):
        g.left_matmul(torch.eye(3), torch.zeros(2, 2), -1)
