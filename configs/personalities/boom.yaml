format: 1
description: Settles all the land it can, grows, and fights only when it must
cities: 40
settlers: 5
spacing: 3
workers: 1
garrison: 1
builders: 30
buildings: [Temple, Hanging Gardens, Granary, Colossus, Pyramids, Oracle, Marketplace, Library, Aqueduct, Colosseum, Bank,
  University, Factory]
skillsets:
  - [Bronze Working, Iron Working, Pottery, The Wheel, Mysticism, Currency, Writing, Map Making]
  - [Construction, Mathematics, Monarchy, Banking, Gunpowder, University, Railroad, Conscription, Industrialization]
governments: [Monarchy, Communism, Republic]
science: 7
war_from: 100000
teams:
  - name: watch
    units: [{role: attack, min: 2, max: 3}]
    condition: threatened
    priority: 20
    instances: 3
    time_limit: 12
    recruitable: true
    reinforce: true
  - {name: army, units: [{role: attack, min: 4, max: 6}], mission: assault, condition: enemy_on_land, from_turn: 110, instances: 5}
  - {name: colonists, units: [{role: transport}, {role: settle}, {role: defend}], mission: invade, condition: no_room, instances: 2}
  - name: landing
    units: [{role: transport, min: 2}, {role: attack, min: 3, max: 4}]
    mission: invade
    condition: enemy_overseas
    from_turn: 180
    instances: 3
    least_difficulty: 2
