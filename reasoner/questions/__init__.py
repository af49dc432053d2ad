"""Questions built on separation. Each reads what the rules derive, and decides nothing about trails itself."""
