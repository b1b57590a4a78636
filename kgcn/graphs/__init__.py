"""Graphs: the container, files, data sets, distances and splits."""
