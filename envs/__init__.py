"""The environments, and playing out games between any players. Internal."""
