"""Matches, statistics, reports and replays. Internal."""
