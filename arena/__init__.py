"""Contests, their results, the gauntlet and replays. Internal."""
