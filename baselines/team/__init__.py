"""`AIPlayer` and `AISkirmishPlayer`, which fight in teams. They share no planning with the classic player.

Every unit is in one team, and every team belongs to a player. `AIPlayer.update()` runs base building, the ready queue,
the build queue, team building, and upgrades and skills. `AISkirmishPlayer` adds the choice of an enemy: the nearest,
unless it is crippled, overseas or already hunted. These ideas come from a real-time game, and read so in one of turns:

- A dozer is Settlers. The build list is city sites by foundation placement, and a list of buildings for each city.
- A factory is a city. It is idle when no team or building has claimed it.
- The cool-down between teams is two turns: three when poor, and one when wealthy.
- The rally point is the own city nearest the enemy. A ready team waits there for at most 12 turns.
- There are no hit points to heal. Allies may shelter in each other's cities.
- An upgrade is buying what a city is making. Gold beyond that raises the science rate.
- Science points are research. Each skillset is a list of goals, and the next begins when one is learnt.
- Difficulty gates prototypes, and lengthens the cool-down. At 0 and 1 a team picks any city, at 2 and 3 the easiest,
  and at 4 all pick the same.

A team recruits from the default team, and from recruitable teams of lower priority within 8 tiles, before it trains.
Taking a target raises its prototype's priority, and being wiped out lowers it. Three quirks are kept: relationships are
one-way; a team with `time_limit: 0` that cannot be built waits for ever, and logs `stalled`; and the chosen enemy is
refreshed only on the player's own turn.

A city that no team needs builds from its list, then attackers up to a small reserve, then Settlers, public works and
wonders. A personality's team is dissolved after 16 turns of getting nowhere or of not being called for, so that others
can recruit its units. Spare attackers that are obsolete or cost shields are disbanded. The player adopts the government
on its list under which its cities would yield most, once that is no less than they do now.
"""
