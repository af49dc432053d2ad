"""The graphs that fit a set of claims, and the nearest such graph to a given one."""
