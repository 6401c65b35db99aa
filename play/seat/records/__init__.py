"""The read-only data that a seat hands out, and the names in it."""
