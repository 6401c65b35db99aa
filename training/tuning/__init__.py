"""Tuning the numbers of a scripted player by evolution."""
