"""Run folders, and the players that they hold."""
