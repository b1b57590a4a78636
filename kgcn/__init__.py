"""Graph convolutional networks in hyperbolic, spherical, flat and product spaces."""

__version__ = "0.1.0"
