format: 1
description: Scout most of the continent in time
map: {width: 20, height: 14, land: 45}
seats:
  - cities: [{size: 1}]
    units: [{unit: Phalanx, fortified: true}, {unit: Cavalry, count: 2}]
goal: {kind: explore, amount: 85}
max_turns: 25
