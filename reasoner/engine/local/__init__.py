"""Rules that speak only of one node or of two neighbours: ground once for the rule file, and run on any graph."""
