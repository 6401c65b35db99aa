"""Laying out a new game."""
