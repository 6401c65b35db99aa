"""The computer player of the 1991 game: `unit_phase` plans a turn and `ai_order` moves a unit.

Each turn the engine rebuilds every seat's strength tables and `fog_map`. Then `unit_phase` adds the cities as targets,
and gives each of the 14 largest continents a plan. Of these, the last that applies holds:

- 0, develop;
- 5, overseas, if it knows Map Making, and all defence there is over half the area or `6 * cities + 2` is over the city
  sites;
- 1, attack, if an enemy is there that it can outfight, or a barbarian city;
- 2, defend, if an enemy is there that it cannot outfight, or the human, at peace, has more attack than half its attack
  plus its defence;
- 1, attack, if it has nothing there, and not only treaty partners do.

Idle units go to the cheapest of 32 targets, at `slots * distance / (priority + 1)`, and 16 city sites are remembered. A
unit passes over a target that its team may not attack. "The human" is the studied seat, and with two players or no
studied seat it is every seat. Its cities are no targets until they are explored or `turn * difficulty > 200`.

The 1991 player leans on gifts. To cope without them this one differs as follows.

- It favours Settlers until it has three cities, and attackers and military research while an enemy outguns it.
- It keeps science to what the treasury can stand, and builds wonders. It buys items whole, when that saves eight turns
  or a city.
- Shields beyond an item's cost are lost, so it avoids an item that costs less than the city has stored, unless an enemy
  is near.
- It forecasts each city's mood. Before a riot it builds a Temple, keeps troops at home, or raises luxuries if that
  costs less.
- It wants war when it trails on points after half the turns. A revolution has to be clearly worth its anarchy.
- Idle Settlers found three tiles from a city. Otherwise a lone civilization would never be crowded enough to sail.
- Transports sail for the nearest useful shore, and Triremes never end a turn on open sea.
- Diplomats and Caravans walk, aircraft fly within their range, and only Diplomats bribe. It builds no Carrier, but
  keeps one that it is given off an enemy port, as a base for Bombers.
- Modern units' ranks are scaled up, so that they do not crowd out Settlers and buildings.
- Targets on continents where it has a foothold are listed first, and treaty partners' units make no targets.
- It has one offer in each talks, which it picks from the usual ones, and it holds no grievances.
"""
