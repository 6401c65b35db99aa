format: 1
description: Found four cities in time
map: {width: 20, height: 14, land: 55}
seats:
  - units: [{unit: Settlers, count: 4}]
goal: {kind: cities, amount: 4}
max_turns: 15
