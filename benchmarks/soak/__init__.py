"""Endurance, outside CI and on Linux: `make soak`. Each part is a function of a case's number, which is its seed."""
