"""`reasoner serve`: a page for drawing a model and asking it, over the Python interface."""
