"""Observations, masks and actions, compiled with the engine."""
