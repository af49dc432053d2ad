"""What to control for, to estimate an effect."""
