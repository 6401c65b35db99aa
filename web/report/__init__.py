"""The reports of contests."""
