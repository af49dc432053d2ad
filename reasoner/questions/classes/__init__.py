"""Graphs that stand for others: over the observed nodes alone, or for all that imply the same independencies."""
