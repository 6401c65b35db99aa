format: 1
description: Ferry Settlers over a strait and found a city on the far side
map: {width: 16, height: 12, layout: islands, land: 16}
seats:
  - cities: [{size: 2}]
    units:
      - {unit: Phalanx, fortified: true}
      - {unit: Settlers, count: 2, distance: [0, 1]}
      - {unit: Trireme, distance: [1, 4]}
    advances: [Alphabet, Map Making]
goal: {kind: overseas, amount: 1}
max_turns: 40
