"""Statistical tests of conditional independence. They see columns, and know nothing of graphs."""
