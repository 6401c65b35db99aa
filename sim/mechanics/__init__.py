"""What changes a game, a file to a topic."""
