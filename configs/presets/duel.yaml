format: 1
description: Two civilizations on one small continent
map: {width: 32, height: 20, layout: pangaea, land: 40, spacing: 13}
players: 2
max_turns: 200
