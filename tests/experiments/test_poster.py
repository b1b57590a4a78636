"""The poster's tables: how they are made, and what the committed ones show."""

import os

import pandas as pd
import pytest

from kgcn.experiments.summaries import committed
from kgcn.experiments.trials import Runner
from kgcn.reproductions import poster
from kgcn.settings import recipe_settings, settings

needs_data = pytest.mark.skipif(not os.environ.get("KGCN_DATA"), reason="KGCN_DATA is not set")


def test_spaces_are_chosen_by_validation_within_each_split():
    runs = pd.DataFrame(
        [
            (0, "HGCN", "H4", 80, 99),
            (0, "product", "H2xS2", 85, 70),
            (0, "product", "S2xS2", 84, 98),
            (1, "HGCN", "H4", 90, 60),
            (1, "product", "H2xS2", 70, 97),
            (1, "product", "S2xS2", 75, 50),
        ],
        columns=["seed", "model", "space", "validation", "value"],
    )
    rows = poster.choose_spaces(runs.assign(dataset="example", dim=4))
    spaces = rows.groupby("model")["space"].agg(list)
    assert spaces["product"] == ["H2xS2", "S2xS2"] and spaces["chosen"] == ["H2xS2", "H4"]


@needs_data
@pytest.mark.parametrize(
    ("table", "baseline"), [("poster-links", "adamic_adar"), ("poster-classes", "features_only")]
)
def test_a_small_table_has_the_promised_columns(table, baseline, tmp_path, monkeypatch):
    small = {"datasets": ["cora"], "limits": {"epochs": 2}, "tuned": {}}
    monkeypatch.setattr(poster, "settings", lambda *names: settings(*names) | small)
    rows = poster.poster_table(Runner(1, tmp_path), "quick", table).set_index("model")
    assert {"dataset", "space", "recipe", "value", "low", "high", "runs"} <= set(rows)
    assert rows["value"].between(1, 100).all() and rows[baseline].between(50, 80).all()
    assert rows["published"]["chosen"] == rows["published"][["HGCN", "product"]].max()
    flat, curved = rows["value"][["flat space", "learned curvature"]]
    assert rows["gain"]["flat space"] == pytest.approx(flat - curved)


@needs_data
def test_the_code_still_gives_a_committed_row(tmp_path):
    plan, runner = settings("poster", "poster-classes"), Runner(1, tmp_path)
    trials = [poster._trial(runner, plan, "cora", seed, {"space": "H16"}) for seed in range(3)]
    row = committed("poster-classes").query("dataset == 'cora' and dim == 16 and model == 'HGCN'")
    assert runner.run(trials)["value"].mean() == pytest.approx(row["value"].item(), abs=0.5)


def test_the_tuned_recipes_are_the_best_of_the_committed_grid():
    best = committed("poster-tuning").query("best").drop_duplicates(["table", "dataset"])
    assert len(best) == 8
    for row in best.itertuples():
        plan = settings(row.table)
        name = next(n for n in plan["datasets"] if n.removesuffix("_planetoid") == row.dataset)
        recipe = recipe_settings(plan["task"], "tuned", name)
        assert row.model == ", ".join(f"{key}={recipe[key]}" for key in plan["grid"])
