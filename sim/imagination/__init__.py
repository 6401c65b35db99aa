"""Whole games that are made up from one seat's view and a seed.

- The land is the likeliest of four generated maps, with the seen tiles laid over it. Coasts are fitted, and seen tiles
  share a land only if they really do.
- What is in sight is as it is. Nomads out of sight are left out.
- Cities that were seen are where they were, and a little larger.
- Units that were seen are near where they were. The longer ago, the further off they are, and the likelier gone.
- A rival began as the seat did, about as far away as starts are. Its gains since then are halfway between the seat's
  own and a usual pace: a city every 18 turns, an advance every 17 and an attacker every 24, give or take 30%. It
  favours the weapons and advances that the seat knows, and may know the seat's cities.
- A rival regards the seat as the seat regards it. Rivals have not met each other.
"""
