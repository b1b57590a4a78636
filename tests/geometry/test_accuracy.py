"""Every function against the high-precision reference, in easy and hard places."""

import numpy as np
import pytest
import torch
from mpmath import mpf
from reference import Reference, precise

from kgcn import geometry

# p and q are points, P three points, v a velocity, t a scalar, w weights, A and W matrices.
SIGNATURES = {
    "mobius_add": "pn",
    "mobius_scale": "tp",
    "gyration": "pnv",
    "dist": "pq",
    "pairwise_dist": "PP",
    "geodesic": "tpq",
    "transport": "pqv",
    "expmap": "pv",
    "logmap": "pq",
    "expmap0": "v",
    "logmap0": "p",
    "gyromidpoint": "Pw",
    "right_matmul": "PW",
    "left_matmul": "AP",
    "hyperplane_logits": "PPW",
}
CASES = [
    *(("ordinary", k) for k in (-4, -1e-8, 0, 1e-8, 1)),
    ("tiny", -1),
    ("close", 1),
    ("edge", -4),
    ("close at the edge", -1),
    ("far", 4),
    ("antipodal", 1),
]


def arguments(signature, regime, k):
    random, radius = np.random.default_rng(0), min(1, abs(k or 1) ** -0.5)

    def vector(length):
        x = random.normal(size=3)
        return length * x / np.linalg.norm(x)

    lengths = {"tiny": 1e-12, "edge": 0.999, "close at the edge": 0.999, "far": 8}
    p = vector(radius * lengths.get(regime, 0.6))

    def partner():
        if regime == "antipodal":
            return -p / (k * p @ p) + vector(0.01)
        return p + vector(1e-4) if "close" in regime else vector(np.linalg.norm(p))

    make = {
        "p": lambda: p,
        "q": partner,
        "n": lambda: -partner(),
        "P": lambda: np.stack([p + vector(1e-5 * np.linalg.norm(p)), partner(), partner()]),
        "v": lambda: vector(0.7 * radius * min(1, 1 + k * p @ p)),
        "t": lambda: np.array(0.7),
        "w": lambda: np.array([1.0, 0.3, 0.5]),
        "A": lambda: np.array([[0.5, 0.0, 0.4], [0.2, 0.3, 0.6]]),
        "W": lambda: 0.4 * random.normal(size=(3, 3)),
    }
    return [make[letter]().astype(np.float32) for letter in signature]


@pytest.mark.parametrize(("regime", "k"), CASES)
@pytest.mark.parametrize("name", SIGNATURES)
def test_value_and_curvature_slope(name, regime, k):
    k = float(np.float32(k))
    given = arguments(SIGNATURES[name], regime, k)

    def truth(k, nudge=0, seed=0):
        random = np.random.default_rng(seed)
        inputs = [precise(x) * (1 + precise(random.normal(size=x.shape)) * nudge) for x in given]
        return np.atleast_1d(getattr(Reference(k), name)(*inputs))

    exact, step = truth(k), mpf("1e-25")
    # What rounding the inputs alone would do. No implementation can be expected to beat that.
    moved = max(np.abs(truth(k, step, seed) - exact).max() for seed in range(3)) / step
    condition = float(np.abs(exact).max() + moved)
    slope = float((truth(k + step) - exact).sum() / step)

    for dtype in torch.float32, torch.float64:
        inputs = [torch.tensor(x, dtype=dtype, requires_grad=True) for x in (*given, k)]
        value = getattr(geometry, name)(*inputs)
        assert value.dtype == dtype
        error = np.abs(value.detach().double().numpy() - exact.astype(float)).max()
        assert error <= 32 * torch.finfo(dtype).eps * condition
        gradients = torch.autograd.grad(value.sum(), inputs)
        assert all(gradient.isfinite().all() for gradient in gradients)
    assert gradients[-1].item() == pytest.approx(slope, rel=1e-6, abs=1e-9 * condition)


@pytest.mark.parametrize("k", [-1.0, 0.0, 1.0])
@pytest.mark.parametrize("name", SIGNATURES)
def test_gradcheck(name, k):
    given = arguments(SIGNATURES[name], "ordinary", k)
    if name == "left_matmul":
        given[0] += 0.1  # a finite difference must not make a weight negative
    if name == "pairwise_dist":
        given[1] *= 0.5  # nor cross the corner at distance zero
    inputs = [torch.tensor(x, dtype=torch.float64, requires_grad=True) for x in (*given, k)]
    assert torch.autograd.gradcheck(getattr(geometry, name), inputs, fast_mode=True)


@pytest.mark.parametrize("name", SIGNATURES)
def test_flat_limit_from_both_sides(name):
    given = [torch.tensor(x).double() for x in arguments(SIGNATURES[name], "ordinary", 0)]
    function = getattr(geometry, name)
    flat = function(*given, 0)
    below, above = (function(*given, k) - flat for k in (-1e-6, 1e-6))
    assert 0 < above.abs().max() < 1e-4
    torch.testing.assert_close(below, -above, rtol=1e-3, atol=1e-11)


@pytest.mark.parametrize("name", SIGNATURES)
def test_broadcasts_over_a_batch_of_curvatures(name):
    given = [torch.tensor(x).double() for x in arguments(SIGNATURES[name], "ordinary", -1)]
    function, ks = getattr(geometry, name), [-1.0, 0.0, 0.5, 2.0]
    k = torch.tensor(ks).view(4, 1, 1)
    batched = [x[None, None] if x.ndim == 1 else x for x in given]
    if name == "gyromidpoint":
        batched = given
    for row, one in zip(function(*batched, k), ks, strict=True):
        torch.testing.assert_close(row.squeeze(0), function(*given, one))
