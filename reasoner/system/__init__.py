"""Files, the garbage collector and the parser's cache: what any program needs."""
