"""The map that the viewer and the play page draw."""
