"""Matches, players by name, bots, and pictures of a game. Internal."""
