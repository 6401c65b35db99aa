format: 1
description: Keep a city against an army, with troops that start scattered
map: {width: 18, height: 12, land: 45, spacing: 9}
seats:
  - cities: [{size: 5}]
    units:
      - {unit: Phalanx, count: 2, distance: [1, 2]}
      - {unit: Legion, count: 2, distance: [1, 3]}
  - cities: [{size: 1}]
    units:
      - {unit: Phalanx, fortified: true}
      - {unit: Legion, count: 5, near: 0, distance: [4, 6], team: army}
    teams: [{name: army, mission: assault}]
    triggers: [{attack: army, near: 0}]
relationships:
  - {seat: 0, towards: 1, regard: enemies}
  - {seat: 1, towards: 0, regard: enemies}
diplomacy: false
opponent: campaign
goal: {kind: hold}
max_turns: 20
