"""The paths for large inputs equal the plain definitions."""

import pytest
import torch
from torch.testing import assert_close

from kgcn import geometry
from kgcn.geometry import loops, pairwise_kernel, spans

# x, y and v are rows of vectors, p is one point, P is three, and t is a scalar for each row.
SIGNATURES = {
    "mobius_add": "xp",
    "gyration": "xyv",
    "dist": "xy",
    "geodesic": "txy",
    "transport": "xyv",
    "expmap": "xv",
    "logmap": "xy",
    "mobius_scale": "tx",
    "hyperplane_logits": "xPP",
    "pairwise_dist": "xy",
}


def arguments(name, k, dtype=torch.float64):
    x, y, v = torch.randn(3, 21, 16, dtype=dtype) / 8
    y[0], y[1], x[2], y[3], v[4], x[5] = x[0], -0.5 * x[1], 0, 0, x[4], 1e-9 * x[5]
    make = {
        "p": lambda: y[6].clone(),
        "P": lambda: torch.randn(3, 16, dtype=dtype) / 8,
        "t": lambda: torch.rand(21, dtype=dtype),
    } | {"x": lambda: x, "y": lambda: y, "v": lambda: v / 4}
    given = [make[letter]() for letter in SIGNATURES[name]]
    return [a.detach().requires_grad_() for a in (*given, torch.tensor(k, dtype=dtype))]


@pytest.fixture
def both(monkeypatch):
    """Call a function by the compiled path, in several blocks, and then by the plain one."""
    for module, name in (
        (spans, "_BLOCK"),
        (pairwise_kernel, "_ROWS"),
        (pairwise_kernel, "_COLUMNS"),
    ):
        monkeypatch.setattr(module, name, 10)

    def call(function, *inputs):
        with monkeypatch.context() as patch:
            patch.setattr(loops, "LARGE", 300)
            fast = function(*inputs)
        return fast, function(*inputs)

    return call


@pytest.mark.parametrize("k", [-1.0, 0.0, 1e-7, 9.0])
@pytest.mark.parametrize("name", SIGNATURES)
def test_values_and_gradients(name, k, both):
    inputs = arguments(name, k)
    fast, plain = both(getattr(geometry, name), *inputs)
    assert name == "mobius_scale" or type(fast.grad_fn) is not type(plain.grad_fn)
    assert_close(fast, plain, rtol=1e-10, atol=1e-12)
    probe = torch.randn_like(plain)
    assert_close(*(torch.autograd.grad(y, inputs, probe) for y in (fast, plain)))


@pytest.mark.parametrize("name", ["logmap", "dist", "pairwise_dist"])
def test_second_derivatives(name, both):
    x, y, k = arguments(name, -1.0)

    def slopes(x, y, k):
        total = getattr(geometry, name)(x, y + 0.01, k).square().sum()
        return torch.autograd.grad(total, x, create_graph=True)[0].square().sum()

    if name == "pairwise_dist":  # torch's cdist has none, on either path
        return assert_close(*both(slopes, x, y, k))
    assert_close(*(torch.autograd.grad(total, (x, y, k)) for total in both(slopes, x, y, k)))


@pytest.mark.parametrize("name", ["dist", "pairwise_dist"])
@pytest.mark.parametrize("case", ["close", "edge", "antipodal"])
def test_float32_keeps_its_digits_in_hard_places(name, case, both):
    x = torch.nn.functional.normalize(torch.randn(21, 16))
    k, x = (1.0, 2 * x) if case == "antipodal" else (-1.0, (0.999 if case == "edge" else 0.5) * x)
    y = (-x / 4 if case == "antipodal" else x) + 1e-5 * torch.randn_like(x)
    function = getattr(geometry, name)
    fast, _ = both(function, x, y, k)
    assert_close(fast.double(), function(x.double(), y.double(), k), rtol=2e-6, atol=0)
    same, _ = both(function, x, x.clone(), k)
    assert not (same if name == "dist" else same.diagonal()).any()


@pytest.mark.parametrize("k", [-1.0, 2.0])
@pytest.mark.parametrize("sparse", [True, False])
def test_midpoints(sparse, k, both):
    x, _, k = arguments("dist", k)
    a = torch.rand(5, 21).double().mul(torch.rand(5, 21) < 0.4).requires_grad_()

    def middles():
        return (
            geometry.left_matmul(a.to_sparse(), x, k)
            if sparse
            else geometry.gyromidpoint(x, a[0], k)
        )

    fast, plain = both(middles)
    probe = torch.randn_like(plain)
    assert_close(*((y, torch.autograd.grad(y, (x, a, k), probe)) for y in (fast, plain)))
