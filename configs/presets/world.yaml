format: 1
description: Seven civilizations, barbarians and civilians on a world that wraps
map: {width: 80, height: 50, layout: continents, land: 32, wrap: true}
players: 7
max_turns: 400
huts: true
barbarians: true
nomads: 12
spaceship: true
deals: true
