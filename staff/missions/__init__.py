"""Carrying out standing orders."""
