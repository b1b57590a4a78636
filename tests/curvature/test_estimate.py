import json
from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kgcn
from kgcn.cli.app import main


def brute_force(network):
    d = dict(nx.shortest_path_length(network))
    values = [
        np.mean(
            [
                (d[a][m] ** 2 + d[b][c] ** 2 / 4 - (d[a][b] ** 2 + d[a][c] ** 2) / 2) / 2 / d[a][m]
                for b, c in combinations(network[m], 2)
                for a in d[m]
                if a != m
            ]
            or [np.nan]
        )
        for m in network
    ]
    sums = [
        sorted([d[a][b] + d[c][e], d[a][c] + d[b][e], d[a][e] + d[b][c]])
        for part in nx.connected_components(network)
        for a, b, c, e in combinations(part, 4)
    ]
    return values, max((s[2] - s[1] for s in sums), default=0) / 2


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(3, 18), st.integers(1, 40), st.integers(0, 1000))
def test_both_measures_equal_brute_force(nodes, edges, seed):
    network = nx.gnm_random_graph(nodes, edges, seed)
    found, (values, delta) = kgcn.estimate_curvature(network), brute_force(network)
    np.testing.assert_allclose(found.curvature["curvature"], values, atol=1e-12)
    assert (found.delta, found.delta_exact, found.exact) == (delta, True, True)
    if np.isfinite(values).any():
        assert found.low == found.high == pytest.approx(np.nanmean(values), abs=1e-12)


@pytest.mark.parametrize(
    ("network", "sign", "word", "delta"),
    [
        (nx.balanced_tree(3, 6), -1, "negative", 0),
        (nx.star_graph(5), -1, "negative", 0),
        (nx.cycle_graph(12), 1, "positive", 3),
        (nx.cycle_graph(200), 1, "positive", 50),
        (nx.path_graph(200), 0, "nearly flat", 0),
    ],
)
def test_known_graphs(network, sign, word, delta):
    found = kgcn.estimate_curvature(network)
    assert np.sign(round(found.mean_curvature, 12)) == sign
    assert found.verdict.startswith(word)
    assert (found.delta, found.delta_exact) == (delta, True)


def test_components_are_measured_apart_even_when_sampled():
    parts = [nx.cycle_graph(300), *[nx.star_graph(3), nx.cycle_graph(5)] * 80, nx.empty_graph(300)]
    found = kgcn.estimate_curvature(nx.disjoint_union_all(parts), references=20)
    values = found.curvature["curvature"].to_numpy()
    small = np.concatenate([brute_force(part)[0] for part in parts[1:3]])
    np.testing.assert_allclose(values[300:1020], np.tile(small, 80))
    assert np.isfinite(values[:300]).all()
    assert np.isnan(values[1020:]).all()


def test_a_sample_says_so_and_its_interval_covers_the_truth():
    graph = kgcn.as_graph(nx.barabasi_albert_graph(400, 2, seed=0))
    truth = kgcn.estimate_curvature(graph).mean_curvature
    samples = [kgcn.estimate_curvature(graph, references=40, seed=seed) for seed in range(20)]
    assert sum(sample.low < truth < sample.high for sample in samples) >= 17
    assert max(sample.high - sample.low for sample in samples) < abs(truth)
    assert "lower bound" in repr(samples[0])
    assert "95% interval" in repr(samples[0])


def test_weights_and_lengths_do_not_count():
    edges = pd.DataFrame({"source": range(8), "target": [*range(1, 8), 0]})
    plain = kgcn.estimate_curvature(edges)
    other = kgcn.estimate_curvature(edges.assign(weight=range(1, 9), length=range(2, 10)))
    assert other.curvature.equals(plain.curvature)


def test_a_graph_of_separate_edges_has_no_curvature(tmp_path):
    found = kgcn.estimate_curvature(nx.Graph([(0, 1), (2, 3)]))
    found.save(tmp_path)
    assert kgcn.load(tmp_path).mean_curvature is None
    assert "no node has two neighbours" in repr(found)


def test_the_command(tmp_path, capsys):
    (tmp_path / "edges.csv").write_text("source,target\n007,NA\nNA,7\nNA,b\n")
    out = tmp_path / "out"
    assert main(["curvature", str(tmp_path / "edges.csv"), "--json", "--out", str(out)]) == 0
    record = json.loads(capsys.readouterr().out)
    assert record == json.loads((out / "run.json").read_text())
    assert [record[key] for key in ("nodes", "edges", "components", "delta")] == [4, 3, 1, 0]
    table = pd.read_csv(out / "curvature.csv", dtype=str, keep_default_na=False, index_col="node")
    assert set(table.index[table["curvature"] == ""]) == {"007", "7", "b"}
    assert float(table.loc["NA", "curvature"]) == pytest.approx(record["mean_curvature"])
    assert main(["curvature", "tree", "--references", "1"]) == 1
