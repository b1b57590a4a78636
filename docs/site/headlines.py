"""Rewrite the README's table of results from `data/results` and `data/published`."""

import re
from pathlib import Path

import pandas as pd

from kgcn.experiments.summaries import committed, published

HEADER = "| Task | Graphs | Published | kgcn | kgcn in flat space |\n|---|---|---|---|---|\n"
NAMES = {"cora_ml": "Cora-ML", "ms_academic": "MS Academic", "cs_phds": "CS PhDs"}


def _row(task: str, table: str, source: str, best: str, models: list[str], digits: str) -> str:
    """The `best` figure that `source` has for each graph, and then those of our tuned `models`."""
    theirs = published(source).groupby("dataset", sort=False)["value"].agg(best)
    rows = committed(table).query("recipe == 'tuned'").set_index("dataset")
    ours: list[pd.Series] = [rows["value"][rows["model"] == model] for model in models]
    cells = [
        [NAMES.get(name, name.capitalize()) for name in theirs.index],
        [f"{value:g}" for value in theirs],
        *([format(column[name], digits) for name in theirs.index] for column in ours),
    ]
    return f"| {task} | " + " | ".join("<br>".join(cell) for cell in cells) + " |\n"


def table() -> str:
    """The table, in Markdown."""
    rows = [
        ("[Distortion](nbs/500_table1.ipynb), lower is better", "table1", "table1", "min",
         ["auto", "GCN (linear)"], "#.2g"),
        ("[Relative error](nbs/500_table1.ipynb), lower is better", "real-graphs", "real-graphs",
         "min", ["auto", "flat"], "#.2g"),
        ("[Classes](nbs/510_table2.ipynb), accuracy in %", "table2", "table2", "max",
         ["Tuned, hyperbolic", "Tuned, flat"], ".1f"),
        ("[Links](nbs/520_poster.ipynb), ROC-AUC in %", "poster-links", "poster-hgcn-readme", "max",
         ["geometry and evidence", "flat geometry and evidence"], ".1f"),
    ]  # fmt: skip
    return HEADER + "".join(_row(*row) for row in rows)


if __name__ == "__main__":
    readme = Path(__file__).parents[2] / "README.md"
    old = re.compile(re.escape(HEADER) + r"(\|.*\n)*")
    readme.write_text(old.sub(table(), readme.read_text(encoding="utf-8")), encoding="utf-8")
