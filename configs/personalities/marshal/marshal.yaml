format: 1
description: "Our own heuristic, which sees only its view and changes among its three styles"
base: marshal
constants:
  rush_age: 90                # 0 to 200. The age until which it takes to war against a near rival that has no walls
  weak_defence: 10            # 0 to 60. It attacks a rival whose best defence is under this many tenths of its attack
