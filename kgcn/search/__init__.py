"""Choosing a space by trying several."""
