"""Each interface's observation, mask and actions."""
