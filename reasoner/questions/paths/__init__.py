"""Explanations and paths, read from what the rules derive."""
