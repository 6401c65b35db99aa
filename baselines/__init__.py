"""The scripted players. Internal."""
