"""Graph convolutional networks in hyperbolic, spherical, flat and product spaces."""

lazy import kgcn.geometry as geometry
lazy import kgcn.nn as nn
lazy from kgcn.experiments.reproduce import reproduce
lazy from kgcn.geometry.space import Space
lazy from kgcn.graphs.convert import as_graph
lazy from kgcn.graphs.datasets import load_dataset
lazy from kgcn.graphs.files import attach, read_graph
lazy from kgcn.graphs.graph import Graph
lazy from kgcn.graphs.splits import NodeSplit
lazy from kgcn.support import InputError
lazy from kgcn.tasks.classification import Classification, classify
lazy from kgcn.tasks.results import load

__version__ = "0.1.0"
__all__ = [
    "Classification",
    "Graph",
    "InputError",
    "NodeSplit",
    "Space",
    "as_graph",
    "attach",
    "classify",
    "geometry",
    "load",
    "load_dataset",
    "nn",
    "read_graph",
    "reproduce",
]
