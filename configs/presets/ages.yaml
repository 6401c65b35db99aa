format: 1
description: Two civilizations, from the first cities to space
map: {width: 32, height: 20, layout: pangaea, land: 33, spacing: 15}
seats:
  - &start
    cities: [{size: 3, buildings: [City Walls], garrison: [Phalanx]}]
    units: [{unit: Settlers, count: 2}, {unit: Militia}]
    gold: 20  # for the upkeep of the walls, until there is trade
    advances: [Alphabet, Bronze Working, Ceremonial Burial]
  - *start
max_turns: 200
spaceship: true
deals: true
pace: {research: 120, production: 40, growth: 40}
rules:
  constants:
    city_distance: 4  # so that cities are few and large
    content_citizens: 2
    city_defence: 200  # so that it takes a lead in science or industry to conquer
    walls_defence: 600
    points_per_wonder: 8
    longest_flight: 100  # long enough for a rival to march on the capital
    shortest_flight: 45
  units:  # attackers cost about double, so that armies are small and a failed war is felt
    Cavalry: {cost: 40}
    Legion: {cost: 40}
    Chariot: {cost: 70}
    Knights: {cost: 70}
    Catapult: {cost: 80}
    Cannon: {cost: 100}
    Armor: {cost: 180}
    Artillery: {cost: 160}
    Bomber: {cost: 240}
  governments:  # an army costs as much under Despotism as under the others
    Despotism: {free_units: 0, martial_law: 1}
    Monarchy: {settler_food: 1}
    Communism: {settler_food: 1}
    Republic: {settler_food: 1}
    Democracy: {settler_food: 1}
  terrain:  # works keep up with the pace, and pay
    Grassland: {irrigation_turns: 2, road_trade: 2}
    Plains: {irrigation_turns: 2, road_trade: 2}
    River: {irrigation_turns: 2, trade: 2}
    Hills: {mine_turns: 4}
