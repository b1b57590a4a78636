import copy

import pytest
import torch
from torch.testing import assert_close

from kgcn import InputError, Space


@pytest.mark.parametrize(
    ("text", "canonical", "curvatures"),
    [
        ("H10", "H10", [-1]),
        (" s5 × S5 ", "S5xS5", [1, 1]),
        ("h2^3", "H2xH2xH2", [-1, -1, -1]),
        ("E8XH4xS4", "E8xH4xS4", [0, -1, 1]),
        ("K16", "K16", [0]),
        ("H10(-0.5)", "H10(-0.5)", [-0.5]),
        ("K2(1e-3)^2xH1", "K2(0.001)xK2(0.001)xH1", [1e-3, 1e-3, -1]),
    ],
)
def test_text_form(text, canonical, curvatures):
    space = Space(text).double()
    assert str(space) == canonical == str(Space(canonical))
    assert space.curvatures.tolist() == curvatures


@pytest.mark.parametrize(
    "text",
    ["H4(+1)", "S0", "H-3", "Q8", "", "H", "H2x", "E2(1)", "S2(0)", "H2^0", "H2(nan)", "S2(1e999)",
     "H99999999", "H1^999999999"],
)  # fmt: skip
def test_errors_show_how_spaces_are_written(text):
    with pytest.raises(InputError, match="E8xH4xS4"):
        Space(text)


def test_signed_curvatures_keep_their_sign_and_free_ones_do_not():
    space = Space("H2xS2xK2xE2xH2(-3)")
    optimizer = torch.optim.SGD(space.parameters(), lr=1)
    for _ in range(20):
        optimizer.zero_grad()
        (space.curvatures * torch.tensor([-1, 1, 1, 1, 1])).sum().backward()
        optimizer.step()
    k = space.curvatures
    assert -0.1 < k[0] < 0 < k[1] < 0.1
    assert k[2:].tolist() == [-20, 0, -3]


def test_curvatures_go_along():
    space, k = Space("H2xK2xS2(0.3)"), torch.tensor([-0.25, 2.0, 0.3])
    space.set_curvatures(k)
    fresh = Space("H2xK2xS2(0.3)")
    fresh.load_state_dict(space.state_dict())
    for other in copy.deepcopy(space), fresh, space.resized(12):
        assert_close(other.curvatures, k)
    assert space.resized(12).dims == [4, 4, 4]
    assert_close(fresh.double().curvatures, k.double())
    assert fresh.to("meta").curvatures.is_meta
    with pytest.raises(InputError, match="cannot have"):
        space.set_curvatures(-k)
