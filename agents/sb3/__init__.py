"""Stable-Baselines3 models as players."""
