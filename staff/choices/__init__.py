"""The short lists of things that might be done about a unit, a city or a matter of state."""
