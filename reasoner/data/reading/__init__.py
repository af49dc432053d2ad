"""From a file or a data frame to the columns of a model's nodes."""
