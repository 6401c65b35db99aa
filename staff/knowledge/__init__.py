"""What a seat knows and remembers, and what follows from it."""
