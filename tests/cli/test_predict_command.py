"""`kgcn predict`, on runs that were saved from Python."""

import json
from io import StringIO

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import kgcn
from kgcn.cli.app import main

NAMES = dict(enumerate(["007", "7", "NA", "Zürich", "=SUM(A1)", "-a", ("b", 1)]))
NETWORK = nx.relabel_nodes(nx.karate_club_graph(), lambda node: NAMES.get(node, node + 100))


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs")
    kgcn.embed(NETWORK, "H2", epochs=10).save(folder / "embed")
    kgcn.predict_links(NETWORK, "H2", epochs=5).save(folder / "link")
    (folder / "pairs.csv").write_text("to;from\n7;007\n133;NA\n'=SUM(A1);Zürich\n7;007\n", "cp1252")
    (folder / "strangers.csv").write_text("from,to\n7,007\n7,Bern\n")
    return folder


@pytest.fixture
def ask(runs, capsys, monkeypatch):
    monkeypatch.chdir(runs)

    def ask(*arguments):
        return main(["predict", *map(str, arguments)]), *capsys.readouterr()

    return ask


def table(printed):
    return pd.read_csv(StringIO(printed), dtype={"source": str, "target": str}, na_filter=False)


@pytest.mark.parametrize(
    ("arguments", "method", "column"),
    [
        (["link"], "predict", "probability"),
        (["link", "--distance"], "distances", "distance"),
        (["embed"], "distances", "distance"),
    ],
)
def test_pairs_keep_their_order_names_and_repeats(ask, arguments, method, column):
    code, out, _ = ask(*arguments, "--pairs", "pairs.csv")
    assert (code, out.splitlines()[0]) == (0, f"source,target,{column}")
    assert table(out)["target"].tolist() == ["7", "133", "'=SUM(A1)", "7"]
    pairs = [("007", "7"), ("NA", 133), ("Zürich", "=SUM(A1)"), ("007", "7")]
    expected = getattr(kgcn.load(arguments[0]), method)(pairs)[column]
    assert table(out)[column].tolist() == pytest.approx(expected.tolist())


@pytest.mark.parametrize(("run", "method"), [("link", "likeliest_links"), ("embed", "neighbours")])
@pytest.mark.parametrize("node", ["007", "-a", 133, ("b", 1)])
def test_a_nodes_best_partners(ask, run, method, node):
    code, out, _ = ask(run, "--node", node, "--top", 3)
    expected = getattr(kgcn.load(run), method)(node, 3).iloc[:, 2]
    assert (code, len(expected)) == (0, 3)
    assert table(out).iloc[:, 2].tolist() == pytest.approx(expected.tolist())


def test_a_new_graph_is_classified_by_its_features_names(ask, tmp_path):
    def write(name, seed, columns):
        network, sides = nx.planted_partition_graph(2, 30, 0.2, 0.02, seed), np.arange(60) // 30
        noise = np.random.default_rng(seed).normal(size=(2, 60))
        table = pd.DataFrame({"node": [f"{name}{i}" for i in network], "p": noise[0] + 2 * sides})
        table = table.assign(q=noise[1] - 2 * sides, r=0, coat=["red", "grey"] * 30)
        table = table.assign(label=np.array(["west", "east"])[sides]).sample(60, random_state=0)
        table[columns].to_csv(tmp_path / f"{name}.x.csv", index=False)
        (tmp_path / name).write_text("\n".join(f"{name}{a} {name}{b}" for a, b in network.edges))
        return tmp_path / name, tmp_path / f"{name}.x.csv", table.set_index("node")["label"]

    edges, features, _ = write("old", 0, ["node", "p", "q", "coat", "label"])
    kgcn.classify(kgcn.read_graph(edges, features, features), "H2", epochs=20).save(
        tmp_path / "run"
    )
    edges, features, truth = write("new", 1, ["coat", "r", "q", "node", "p"])
    code, out, err = ask(tmp_path / "run", "--graph", edges, "--features", features)
    found = table(out).set_index("node")
    assert (code, list(found), len(found)) == (0, ["label", "probability"], 60)
    assert (found["label"][truth.index] == truth).mean() > 0.9
    assert "the model lacks: r" in err

    write("new", 1, ["node", "p", "r", "coat"])
    assert "lacks: q" in ask(tmp_path / "run", "--graph", edges, "--features", features)[2]
    assert "--features" in ask(tmp_path / "run", "--graph", edges)[2]


def test_answers_go_to_a_folder_or_to_json(ask, tmp_path):
    arguments = "embed", "--node", "7", "--node", "NA", "--top", 2, "--out", tmp_path
    code, out, _ = ask(*arguments, "--json")
    assert [row["source"] for row in json.loads(out)["answers"]] == ["7", "7", "NA", "NA"]
    assert (code, len(pd.read_csv(tmp_path / "answers.csv"))) == (0, 4)
    assert "--overwrite" in ask(*arguments)[2]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("link", "--pairs FILE"),
        ("link --node 7 --pairs pairs.csv", "one question"),
        ("link --node Bern", "no node 'Bern'"),
        ("link --node 7 --top 0", "--top"),
        ("link --pairs strangers.csv", "no node Bern, which is named in line 3"),
        ("link --pairs nowhere.csv", "nowhere.csv"),
        ("link --graph tree", "a run of classify"),
        ("link --node 7 --features pairs.csv", "needs --graph"),
        ("nowhere --node 7", "saved run"),
    ],
)
def test_bad_questions_get_a_short_message(ask, line, message):
    code, out, err = ask(*line.split())
    assert (code, out) == (1, "")
    assert message in err
