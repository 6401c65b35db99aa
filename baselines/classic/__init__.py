"""The computer player of the 1991 game: `unit_phase` plans a turn and `ai_order` moves a unit."""
