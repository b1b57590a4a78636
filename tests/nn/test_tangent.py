"""The compiled sums and distances equal their definitions, and those equal the plain geometry."""

import pytest
import torch
from torch.testing import assert_close

from kgcn import InputError, Space, geometry
from kgcn.nn import SparseMatrix, tangent

SPACES = ["H5", "S5", "E5", "K5", "H2(-4)xS2(0.3)xK1(1e-6)"]


def example(text, size):
    random = torch.Generator().manual_seed(0)
    u, v = size * torch.randn(2, 12, 5, generator=random, dtype=torch.float64)
    u[0], v[1], v[2] = 0, 0, -u[2]
    a = torch.rand(12, 12, generator=random, dtype=torch.float64)
    a = a * (a > 0.6) + torch.eye(12)
    a[3] = 0
    return u.requires_grad_(), v.requires_grad_(), a, Space(text).double()


def assert_same(fast, plain, inputs, size):
    tolerance = 1e-8 if size < 1 else 1e-3  # at the hyperbolic guard, float64 has four digits left
    inputs = [x for x in inputs if x is not None]
    direction = torch.linspace(-1, 2, fast.numel(), dtype=fast.dtype).view_as(fast)
    found, wanted = ((y, *torch.autograd.grad(y, inputs, direction)) for y in (fast, plain))
    for x, y in zip(found, wanted, strict=True):
        assert_close(x, y, rtol=tolerance, atol=tolerance * y.abs().max().item())


@pytest.mark.parametrize("size", [1e-3, 0.5, 4])
@pytest.mark.parametrize("text", SPACES)
def test_kernels_equal_their_definitions(text, size):
    u, v, dense, space = example(text, size)
    a = SparseMatrix.from_tensor(dense)
    a.values.requires_grad_()
    plain = tangent._gyrosums(u, v, a.values, space.curvatures, a, space)
    assert_same(tangent.gyrosums(u, v, a, space), plain, [u, v, a.values, space.raw], size)
    pairs = dense.nonzero().T
    plain = tangent._squared_distances(u, space.curvatures, pairs, space)
    assert_same(tangent.squared_distances(u, pairs, space), plain, [u, space.raw], size)


@pytest.mark.parametrize("text", SPACES)
def test_they_equal_the_plain_geometry(text):
    u, v, dense, space = example(text, 0.4)
    x, y = space.expmap0(u), space.expmap0(v)
    sums = space.logmap0(space.map(geometry.mobius_add, x[:, None], y[None]))
    found = tangent.gyrosums(u, v, SparseMatrix.from_tensor(dense), space)
    assert_close(found, (dense[..., None] * sums).sum(1))
    pairs = dense.nonzero().T
    assert_close(tangent.squared_distances(u, pairs, space), space.dist(*x[pairs]).square())


def test_first_and_second_derivatives_match_finite_differences():
    u, v, _, space = example("H3xS2", 0.4)
    pairs = torch.tensor([[0, 1, 2], [1, 2, 2]])

    def both(u, v):
        return tangent.squared_distances(tangent.gyroadd(u, v, space), pairs, space)

    inputs = [x[:3].detach().requires_grad_() for x in (u, v)]
    assert torch.autograd.gradcheck(both, inputs)
    assert torch.autograd.gradgradcheck(both, inputs, fast_mode=True)


@pytest.mark.parametrize("text", ["H2", "S2"])
def test_far_points_and_antipodes_stay_finite_in_float32(text):
    space = Space(text)
    u = torch.tensor([[1e4, 0], [1e4, 1], [0, 0], [torch.pi / 2, 0], [-30, 2]], requires_grad=True)
    a, pairs = SparseMatrix.from_tensor(torch.ones(5, 5)), torch.ones(5, 5).nonzero().T
    total = (
        tangent.gyrosums(-u, u, a, space).sum() + tangent.squared_distances(u, pairs, space).sum()
    )
    assert all(x.isfinite().all() for x in (total, *torch.autograd.grad(total, [u, space.raw])))


@pytest.mark.parametrize("pairs", [[[0], [3]], [[-1], [0]], [[0, 1]], [[0.0], [1.0]]])
def test_bad_pairs_are_refused(pairs):
    with pytest.raises(InputError, match="pair"):
        tangent.squared_distances(torch.zeros(3, 2), torch.tensor(pairs), Space("H2"))
