"""Graph convolutional networks in hyperbolic, spherical, flat and product spaces."""

lazy import kgcn.geometry as geometry
lazy import kgcn.nn as nn
lazy from kgcn.experiments.reproduce import reproduce
lazy from kgcn.geometry.space import Space
lazy from kgcn.graphs.convert import as_graph
lazy from kgcn.graphs.datasets import load_dataset
lazy from kgcn.graphs.edge_splits import EdgeSplit, split_edges
lazy from kgcn.graphs.files import attach, read_graph
lazy from kgcn.graphs.graph import Graph
lazy from kgcn.graphs.splits import NodeSplit
lazy from kgcn.support import InputError
lazy from kgcn.tasks.classification import Classification, classify
lazy from kgcn.tasks.embedding import Embedding, embed
lazy from kgcn.tasks.links import LinkPrediction, predict_links
lazy from kgcn.tasks.results import load

__version__ = "0.1.0"
__all__ = [
    "Classification",
    "EdgeSplit",
    "Embedding",
    "Graph",
    "InputError",
    "LinkPrediction",
    "NodeSplit",
    "Space",
    "as_graph",
    "attach",
    "classify",
    "embed",
    "geometry",
    "load",
    "load_dataset",
    "nn",
    "predict_links",
    "read_graph",
    "reproduce",
    "split_edges",
]
