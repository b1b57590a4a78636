"""Add the runs that `saved_runs` lacks in today's format: `python tests/make_saved_runs.py`."""

from pathlib import Path

import networkx as nx
import pandas as pd

import kgcn
from kgcn.graphs.tables import csv_bytes
from kgcn.tasks.results import FORMAT

SAVED = Path(__file__).parent / "saved_runs"


def families():
    """The marriages of Florence, with made-up features and classes."""
    network = nx.florentine_families_graph()
    names = pd.Series(list(network), list(network))
    features = pd.DataFrame({"letters": names.str.len(), "ending": names.str[-1]})
    labels = (names < "M").map({True: "early", False: "late"})
    return kgcn.attach(kgcn.as_graph(network), features, labels)


def answer(result):
    """What a run computes from its weights, which must be the same in every later release."""
    if result.task == "link":
        return result.likeliest_links("Medici", top=5)
    if result.task == "classify":
        return result.predict(families()).reset_index()
    return result.neighbours("Medici", top=5) if result.task == "embed" else None


RUNS = {
    "classify": lambda graph: kgcn.classify(graph, "H2xS2", epochs=10),
    "curvature": kgcn.estimate_curvature,
    "search": lambda graph: kgcn.search_space(graph, "embed", 2, epochs=50),
    "embed": lambda graph: kgcn.embed(graph, "H2xS2", epochs=50),
    "link": lambda graph: kgcn.predict_links(graph, "H2xS2", epochs=10),
}

if __name__ == "__main__":
    for task, run in RUNS.items():
        if not (folder := SAVED / f"{FORMAT}-{task}").exists():
            (result := run(families())).save(folder)
            for picture in result.pictures:
                (folder / picture).unlink()
            if (answers := answer(result)) is not None:
                (folder / "answers.csv").write_bytes(csv_bytes(answers))
