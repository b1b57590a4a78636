"""Pictures of spaces and results."""
