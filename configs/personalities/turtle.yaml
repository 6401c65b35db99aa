format: 1
description: A compact realm behind walls, with wonders, that strikes out only late
cities: 10
settlers: 4
spacing: 3
workers: 1
garrison: 2
builders: 30
buildings: [Temple, City Walls, Colossus, Hanging Gardens, Pyramids, Oracle, Great Wall, Granary, Marketplace, Library,
  Aqueduct, Colosseum]
skillsets:
  - [Bronze Working, Iron Working, Masonry, Ceremonial Burial, Pottery, Mathematics, Mysticism, Currency]
  - [Construction, Map Making, Monarchy, Gunpowder, Metallurgy, Conscription, Labor Union]
governments: [Monarchy, Communism, Republic]
science: 6
war_from: 100000
teams:
  - name: sally
    units: [{role: attack, min: 1, max: 3}]
    condition: threatened
    priority: 20
    instances: 2
    time_limit: 12
    recruitable: true
    reinforce: true
  - {name: siege train, units: [{role: attack, min: 4, max: 6}], mission: assault, condition: enemy_on_land, from_turn: 110, instances: 2}
  - name: landing
    units: [{role: transport, min: 2}, {role: attack, min: 3, max: 4}]
    mission: invade
    condition: enemy_overseas
    from_turn: 220
    instances: 2
    least_difficulty: 2
