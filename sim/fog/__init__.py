"""The view, which is the one door through the fog, and what can be worked out from it."""
