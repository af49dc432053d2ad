"""Rule files: finding them, checking them, and rewriting them so that several can share a program."""
