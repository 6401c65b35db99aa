"""What a game is made of: players, units, cities, teams, and what each seat has seen."""
