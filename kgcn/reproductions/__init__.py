"""The tables: which trials make each, and how they are shown and written."""
