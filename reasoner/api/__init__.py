"""The Python interface: the only door to the rest, for programs and for the command line."""
