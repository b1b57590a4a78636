"""Spaces of constant curvature `k` in stereographic coordinates, and their products."""

from kgcn.geometry.gyro import (
    conformal_factor,
    dist,
    expmap,
    expmap0,
    geodesic,
    gyration,
    logmap,
    logmap0,
    mobius_add,
    mobius_scale,
    pairwise_dist,
    transport,
)
from kgcn.geometry.hyperplanes import hyperplane_logits
from kgcn.geometry.matmul import gyromidpoint, left_matmul, right_matmul
from kgcn.geometry.space import Factor, Space, parse_space

__all__ = [
    "Factor",
    "Space",
    "conformal_factor",
    "dist",
    "expmap",
    "expmap0",
    "geodesic",
    "gyration",
    "gyromidpoint",
    "hyperplane_logits",
    "left_matmul",
    "logmap",
    "logmap0",
    "mobius_add",
    "mobius_scale",
    "pairwise_dist",
    "parse_space",
    "right_matmul",
    "transport",
]
