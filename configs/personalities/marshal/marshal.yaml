format: 1
description: "Our own heuristic, which sees only its view and changes among its three styles"
base: marshal
constants:
  rush_age: 150               # 0 to 200. The age until which it takes to war against a near rival that has no walls
  war_age: 150                # 0 to 400. The age from which it may choose war on the last rivals, if either of these holds
  conquests: 2                # 1 to 10. It has taken so many more cities than it has lost
  weak_defence: 60            # 0 to 100. Their cities' defence is under so many tenths of its best attack
  ship_alarm: 4               # 1 to 20. It takes to war when a rival has so many parts of a ship, and it has none
  space_advances: 52          # 20 to 70. With so many advances it takes to space, unless it is winning a war
  space_from: 50              # 0 to 100. But not before this per cent of the turns has passed
