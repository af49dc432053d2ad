"""A ground program compiled for many single questions."""
