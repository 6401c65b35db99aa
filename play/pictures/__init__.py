"""A position or a map as a picture or as text."""
