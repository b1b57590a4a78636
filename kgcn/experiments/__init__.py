"""Trials that are stored and resumed, and their summaries."""
