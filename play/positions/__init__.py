"""A game under way as a file."""
