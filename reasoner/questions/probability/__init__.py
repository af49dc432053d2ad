"""Exact priors and posteriors, for models that have tables."""
