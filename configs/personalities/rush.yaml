format: 1
description: A few cities, then wave after wave of attackers
cities: 4
settlers: 3
spacing: 3
garrison: 1
builders: 0
buildings: [Barracks, Temple]
skillsets:
  - [Iron Working, The Wheel, Mathematics]
  - [Map Making, Ceremonial Burial, Chivalry, Gunpowder, Metallurgy, Conscription, Automobile]
governments: [Monarchy, Communism]
science: 8
war_from: 0
teams:
  - {name: scout, units: [{role: defend}], mission: scout, condition: unexplored, priority: 5, from_turn: 10}
  - name: wave
    units: [{role: attack, min: 3, max: 4}]
    mission: assault
    condition: enemy_on_land
    priority: 20
    instances: 8
    time_limit: 15
  - name: landing
    units: [{role: transport, min: 2}, {role: attack, min: 3, max: 4}]
    mission: invade
    condition: enemy_overseas
    priority: 10
    instances: 3
