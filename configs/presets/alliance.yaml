format: 1
description: Two against two, with shared sight and shared victory
map: {width: 48, height: 32, layout: pangaea, land: 35}
players: 4
alliances: [[0, 2], [1, 3]]
max_turns: 250
huts: true
