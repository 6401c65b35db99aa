format: 1
description: Take a defended city with a small army
map: {width: 18, height: 12, land: 45, spacing: 7}
seats:
  - cities: [{size: 1}]
    units:
      - {unit: Phalanx, fortified: true}
      - {unit: Legion, count: 3, near: 1, distance: [3, 5]}
      - {unit: Catapult, count: 2, near: 1, distance: [3, 5]}
  - cities: [{size: 5}]
    units: [{unit: Phalanx, count: 3, fortified: true}]
relationships:
  - {seat: 0, towards: 1, regard: enemies}
  - {seat: 1, towards: 0, regard: enemies}
diplomacy: false
goal: {kind: capture, amount: 1}
max_turns: 20
