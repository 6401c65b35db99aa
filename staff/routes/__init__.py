"""Getting a unit to a tile, by land, sea or air."""
