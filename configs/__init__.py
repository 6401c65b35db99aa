"""Rule tables, presets and recipes, and the readers of these and of map files. Internal."""
