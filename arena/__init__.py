"""Contests, statistics, replays and benchmarks. Internal."""
