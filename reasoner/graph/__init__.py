"""The graph, its builder, its names and its probability tables. Nothing here knows what separation means."""
