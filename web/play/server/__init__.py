"""The server of the play page, and its saved games."""
