"""Rewrite the tables of docs/performance.md from the benchmark's files in `data/results`."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import pandas as pd

from kgcn.experiments.summaries import committed

PAGE = Path(__file__).parents[1] / "performance.md"


def _table(header: str, rows: Iterable[Iterable[object]]) -> str:
    lines = [header.split("|"), ["---"] * len(header.split("|")), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def _short(number: float) -> str:
    return (
        "" if pd.isna(number) else f"{number:,.{0 if number >= 20 else 1 if number >= 2 else 2}f}"
    )


def _spaces(rows: pd.DataFrame) -> str:
    """Each case's three spaces side by side, for each of its peers."""
    lines = []
    for (task, case, peer), three in rows.groupby(["task", "input", "peer"], sort=False):
        ours = (
            f"`{row.space}` {_short(row.kgcn_ms)} ms, **{_short(row.times_faster)}×**"
            for row in three.itertuples()
        )
        lines.append([task, case, f"{peer}, {_short(three['peer_ms'].iloc[0])} ms", *ours])
    return _table("Task|Input|Peer|Hyperbolic|Spherical|Many factors", lines)


def tables() -> Iterator[str]:
    """The page's tables of figures, in its order."""
    speed, commands, scale = (committed(f"benchmark-{n}") for n in ("speed", "commands", "scale"))
    functions, layers = (speed["input"].str.endswith(unit) for unit in ("points", "nodes"))
    yield _spaces(speed[~functions & ~layers])
    yield _spaces(speed[layers])
    yield _table(
        "Function|Large, ms|Large, k = −1|Large, k = 1|100 points, k = −1|100 points, k = 1",
        (
            [f"`{name}`", _short(four["kgcn_ms"].iloc[2])]
            + [f"{_short(ratio)}×" for ratio in four["times_faster"].iloc[[2, 3, 0, 1]]]
            for name, four in speed[functions].groupby("task", sort=False)
        ),
    )
    yield _table(
        "Command|Seconds|First run, seconds|Peak, MB",
        (
            [f"`{row.command}`", row.seconds, _short(row.first_seconds), _short(row.peak_mb)]
            for row in commands.itertuples()
        ),
    )
    lines = []
    for row in scale.sort_values("nodes").sort_values("task", kind="stable").itertuples():
        score = f"{row.measure} {row.score:.3f}"
        if pd.notna(row.baseline_score):
            score += f" ({row.baseline} {row.baseline_score:.3f})"
        if pd.notna(row.mean_average_precision):
            score += f", mean average precision {row.mean_average_precision:.2f}"
        sizes = map(_short, (row.nodes, row.seconds, row.peak_mb))
        space = f"`{row.space}`" if pd.notna(row.space) else ""
        lines.append([f"`{row.task}`", *sizes, space, score.replace("_", " ")])
    yield _table("Task|Nodes|Seconds|Peak, MB|Space chosen|Score", lines)


if __name__ == "__main__":
    made = tables()
    marked = re.compile(r"(<!-- measured -->\n\n)(\|.*\n)+")
    page = marked.sub(lambda match: match[1] + next(made), PAGE.read_text(encoding="utf-8"))
    PAGE.write_text(page, encoding="utf-8")
