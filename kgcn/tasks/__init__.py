"""What users run: one training loop, and the tasks built on it."""
