"""`AIPlayer` and `AISkirmishPlayer`, which fight in teams. They share no planning with the classic player."""
