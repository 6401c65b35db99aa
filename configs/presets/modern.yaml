format: 1
description: Two developed empires at war, with armour, aircraft and fleets
map: {width: 40, height: 22, layout: pangaea, land: 36, spacing: 18}
seats:
  - &empire
    government: Communism
    gold: 600
    cities:
      - size: 10
        buildings: [Temple, Cathedral, Marketplace, Granary, Aqueduct, Factory, City Walls]
        garrison: [Riflemen, Riflemen]
        improved: true
      - &city {size: 7, distance: [3, 5], buildings: [Temple, Marketplace, Factory], garrison: [Riflemen, Riflemen], improved: true}
      - *city
      - &town {size: 5, distance: [4, 6], buildings: [Temple, Granary], garrison: [Riflemen, Riflemen], improved: true}
      - *town
      - *town
    units:
      - {unit: Armor, count: 3, distance: [0, 2]}
      - {unit: Bomber, count: 2}
      - {unit: Fighter}
      - {unit: Diplomat, count: 2}
      - {unit: Caravan, count: 2}
      - {unit: Settlers}
      - {unit: Carrier, distance: [1, 8]}
      - {unit: Cruiser, distance: [1, 8]}
      - {unit: Transport, distance: [1, 8]}
    advances: [Advanced Flight, Alphabet, Astronomy, Automobile, Banking, Bridge Building, Bronze Working, Ceremonial Burial,
      Chemistry, Chivalry, Code of Laws, Combustion, Communism, Conscription, Construction, Currency, Electricity, Engineering,
      Explosives, Feudalism, Flight, Gunpowder, Horseback Riding, Industrialization, Invention, Iron Working, Literacy, Magnetism,
      Map Making, Masonry, Mathematics, Medicine, Metallurgy, Monarchy, Mysticism, Navigation, Philosophy, Physics, Pottery,
      Railroad, Refining, Religion, Steam Engine, Steel, The Corporation, The Republic, The Wheel, Trade, University, Writing]
  - *empire
relationships:
  - {seat: 0, towards: 1, regard: enemies}
  - {seat: 1, towards: 0, regard: enemies}
diplomacy: false
spaceship: true
rules:
  constants: {longest_flight: 20, shortest_flight: 7}  # at the usual length, no ship would arrive in so short a game
max_turns: 100
