"""Whole games that are made up from one seat's view and a seed.

- The land is the likeliest of four generated maps, with the seen tiles laid over it. Coasts are fitted, and seen tiles
  share a land only if they really do.
- What is in sight is as it is. Nomads out of sight are left out.
- Cities that were seen are where they were. Units that were seen are near where they were: the longer ago, the further
  off they are, and the likelier gone.
- A rival knows the advances that talks, its units, its walls and its ship have shown.
- For the rest, a rival is taken to be like the seat. It has founded as many cities and made as many discoveries, give
  or take a fifth, though no city stands on ground that was seen empty of late. Each city is modelled on one of the
  seat's in its size, buildings, works and garrison. It has the seat's government if it can, and about as many wonders
  and field units. If the seat lags behind a slow player, the rival is halfway between them.
- A rival knows the land about its home, and may know the seat's cities.
- A rival regards the seat as the seat regards it. Rivals have not met each other.
"""
