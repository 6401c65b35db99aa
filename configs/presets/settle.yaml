format: 1
description: Found seven cities in time
map: {width: 20, height: 14, land: 55}
seats:
  - units: [{unit: Settlers, count: 7}]
goal: {kind: cities, amount: 7}
max_turns: 15
