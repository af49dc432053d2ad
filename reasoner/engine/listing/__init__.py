"""Whole families of questions at once: listings, counts and minimal separators."""
