"""`planner`: `marshal`, which from time to time searches for a plan to hold.

One choice matters too little to be seen through the noise of a rollout, so the search is over things that last.

- `plans.py`: a plan is a style, and perhaps a research goal or a rival to attack. It is held for ten turns or more.
- `rollout.py`: a plan is tried in an imagined game, against `marshal`, for a few dozen turns.
- `value.py`: the position that comes of it is judged by a value that was fitted to the outcomes of games.
- `search.py`: all candidates are tried in the same imagined games. The better half go on to the next round, so most
  rollouts go to those that are close.
- `player.py`: when it searches, and the credit that each plan carries from one search to the next. A rollout costs
  more with every unit and city, so a large empire waits longer.

The plans, the weights and the settings are in configs/personalities/planner.
"""
