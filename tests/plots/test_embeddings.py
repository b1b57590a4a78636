import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import torch

from kgcn import InputError, Space, geometry
from kgcn.plots.colours import CLASS_COLOURS
from kgcn.plots.embeddings import plot_embedding
from kgcn.plots.sampling import MOST_EDGES


@pytest.fixture(autouse=True)
def _closed():
    yield
    plt.close("all")


def drawn(points, space, edges=(), colours=None):
    figure = plot_embedding(points, Space(space), edges, colours)
    figure.canvas.draw()
    marks = figure.axes[0].collections[-1]
    return figure, torch.tensor(marks.get_offsets().data), marks.get_facecolors()


def test_names_are_drawn_as_typed():
    names = ["$a_$", "$a_b$", "<b>", "\\x", "_hidden"]
    figure, _, tints = drawn(torch.randn(6, 2), "E2", colours=pd.Series([*names, None], name="$^$"))
    (legend,) = figure.legends
    assert [text.get_text() for text in legend.get_texts()] == [*names, "none given"]
    assert not any(text.get_parse_math() for text in [legend.get_title(), *legend.get_texts()])
    assert len(np.unique(tints, axis=0)) == 6


def test_numbers_get_a_bar_and_numbered_classes_a_legend():
    points, values = torch.randn(4, 2), [-1, 0, 0, 2]
    figure = drawn(points, "E2", colours=pd.Series(values, name="curvature"))[0]
    assert (figure.axes[1].get_ylim(), figure.legends) == ((-2, 2), [])
    assert len(drawn(points, "E2", colours=pd.Categorical(values))[0].legends[0].get_texts()) == 3
    with pytest.raises(InputError, match="4 nodes but 1 colours"):
        drawn(points, "E2", colours=[1])


def test_a_large_graph_with_many_classes_stays_legible():
    nodes = np.arange(20_000)
    edges, classes = np.stack([nodes, np.roll(nodes, 1)], 1), pd.Categorical(nodes % 100)
    figure, spots, _ = drawn(torch.randn(20_000, 2), "E2", edges, classes)
    assert (len(spots), len(figure.axes[0].collections[0].get_paths())) == (20_000, MOST_EDGES)
    assert figure.legends[0].get_texts()[-1].get_text() == f"{100 - len(CLASS_COLOURS)} more"


@pytest.mark.parametrize(("space", "k", "size"), [("H6", -1, 0.5), ("E6", 0, 1), ("S6", 1, 0.05)])
def test_a_tilted_and_shifted_plane_keeps_its_distances(space, k, size):
    plane = geometry.expmap0(size * torch.randn(30, 2).double(), k)
    tilted = plane @ torch.linalg.qr(torch.randn(6, 2).double()).Q.T
    spots = drawn(geometry.mobius_add(torch.full((6,), 0.3).double(), tilted, k), space)[1]
    seen, true = (geometry.pairwise_dist(x, x, k).flatten().sort()[0] for x in (spots, plane))
    torch.testing.assert_close(seen, true, atol=1e-6, rtol=1e-6)


def test_a_far_point_does_not_push_the_rest_to_one_side():
    tangents = torch.cat([torch.randn(200, 2), torch.tensor([[9.0, 0]])]).double()
    spots = drawn(geometry.expmap0(tangents, -1), "H2")[1]
    assert spots.mean(0).norm() < 0.1


@pytest.mark.parametrize("space", ["H3", "S3", "E3", "H1xS1xE1"])
@pytest.mark.parametrize("size", [0, 1e-9, 100])
def test_extreme_points_are_all_drawn(space, size):
    points = Space(space).expmap0(size * torch.randn(20, 3)).detach()
    assert drawn(points, space, [(0, 1)])[1].isfinite().all()
