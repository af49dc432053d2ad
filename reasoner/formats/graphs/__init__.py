"""Formats that hold a graph."""
