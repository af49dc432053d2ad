"""Research on criteria: comparing rule sets and models, and searching over graphs."""
