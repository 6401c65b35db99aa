"""The land and the sea: geometry, passability, regions and routes."""
