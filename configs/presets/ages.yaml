format: 1
description: Two civilizations, from the first cities to space
map: {width: 32, height: 20, layout: pangaea, land: 33, spacing: 15}
seats:
  - &start
    cities: [{size: 3, buildings: [City Walls], garrison: [Phalanx]}]
    units: [{unit: Settlers, count: 2}, {unit: Militia}]
    advances: [Alphabet, Bronze Working, Ceremonial Burial]
  - *start
max_turns: 200
spaceship: true
deals: true
pace: {research: 60, production: 40, growth: 40}
rules:
  constants: {city_distance: 4, points_per_wonder: 8, city_defence: 150, longest_flight: 70, shortest_flight: 30}
