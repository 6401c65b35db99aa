"""What a contest found: its figures, its words and its folder."""
