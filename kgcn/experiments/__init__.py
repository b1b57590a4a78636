"""The published tables as stored, resumable trials."""
