format: 1
description: A continent each, with a strait between
map: {width: 40, height: 26, layout: islands, land: 18, shallows: 10}
players: 2
max_turns: 300
