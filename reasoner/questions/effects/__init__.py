"""Ways to estimate an effect other than by adjustment, and what each node is to an effect."""
