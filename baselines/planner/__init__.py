"""`planner`: `marshal`, which tries its weightiest decisions in imagined games.

It thinks over three kinds of decision, and at most two in a turn:

- where the first city goes: 5 choices, 50 turns ahead, and a choice must gain 1 standard error;
- what a city under threat makes: 3 choices, 14 turns ahead, 2 standard errors;
- what a unit does when it could attack soon: 3 choices, 12 turns ahead, 2 standard errors.

It takes the choices that `marshal` rates highest, and tries them in the same imagined games, with `marshal` in every
seat. Each try is a *rollout*, and is worth the outcome or else the side's share of all cities, units, gold and
advances. From time to time it drops the choices that trail `marshal`'s pick, and in the end it departs from that pick
only for the gain above.

On `duel` the first city gets eight times the usual rollouts. A rollout costs more on a large map and for a large
empire, so it rests between decisions: for a turn to every five of its units and cities, and on `world` for at least 21.
"""
