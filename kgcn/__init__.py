"""Graph convolutional networks in hyperbolic, spherical, flat and product spaces."""

lazy import kgcn.geometry as geometry
lazy import kgcn.nn as nn
lazy from kgcn.geometry.space import Space
lazy from kgcn.graphs.convert import as_graph
lazy from kgcn.graphs.datasets import load_dataset
lazy from kgcn.graphs.edge_splits import EdgeSplit, split_edges
lazy from kgcn.graphs.files import attach, read_graph
lazy from kgcn.graphs.graph import Graph
lazy from kgcn.graphs.splits import NodeSplit
lazy from kgcn.reproductions.reproduce import reproduce
lazy from kgcn.search.auto import classify, embed, predict_links
lazy from kgcn.search.spaces import SpaceSearch, search_space
lazy from kgcn.support import InputError
lazy from kgcn.tasks.class_results import Classification
lazy from kgcn.tasks.curvature import CurvatureEstimate, estimate_curvature
lazy from kgcn.tasks.embedding import Embedding
lazy from kgcn.tasks.links import LinkPrediction
lazy from kgcn.tasks.results import load

__version__ = "0.1.0"
__all__ = [
    "Classification",
    "CurvatureEstimate",
    "EdgeSplit",
    "Embedding",
    "Graph",
    "InputError",
    "LinkPrediction",
    "NodeSplit",
    "Space",
    "SpaceSearch",
    "as_graph",
    "attach",
    "classify",
    "embed",
    "estimate_curvature",
    "geometry",
    "load",
    "load_dataset",
    "nn",
    "predict_links",
    "read_graph",
    "reproduce",
    "search_space",
    "split_edges",
]
