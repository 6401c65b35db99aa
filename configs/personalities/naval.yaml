format: 1
description: Takes to the sea early, to colonize and to invade
cities: 24
settlers: 4
spacing: 3
garrison: 1
builders: 25
buildings: [Temple, Lighthouse, Barracks, Colossus, Granary, Marketplace, Library]
skillsets:
  - [Map Making, Iron Working, Mathematics, Ceremonial Burial, Navigation]
  - [Monarchy, Magnetism, Gunpowder, Steam Engine, Metallurgy, Industrialization, Steel, Automobile]
governments: [Monarchy, Communism, Republic]
science: 7
war_from: 50
teams:
  - name: landing
    units: [{role: transport, min: 2}, {role: attack, min: 3, max: 4}]
    mission: invade
    condition: enemy_overseas
    priority: 30
    instances: 6
  - name: colonists
    units: [{role: transport}, {role: settle}, {role: defend}]
    mission: invade
    condition: no_room
    priority: 25
    instances: 2
  - {name: marines, units: [{role: attack, min: 3, max: 5}], mission: assault, condition: enemy_on_land, from_turn: 60, instances: 4}
  - {name: watch, units: [{role: attack, min: 1, max: 2}], condition: threatened, priority: 20, time_limit: 12, recruitable: true}
  - {name: squadron, units: [{role: naval, min: 1, max: 3}], mission: patrol, condition: always, least_difficulty: 2, instances: 2}
