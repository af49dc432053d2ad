"""Facts, grounding and solving with clingo."""
