"""Graphs inside R scripts and documents."""
