"""Formats that hold a Bayesian network: a DAG with probability tables."""
