format: 1
description: A fixed valley, whose other end is held by a rival that follows triggers
map:
  text: |
    ..............................
    ...ggpf......^^.......fpgg....
    ..gggppfh...hm^h....hfppggg...
    .ggpgggpphhhhm^mhhfpppgggpgg..
    .gfggrrrggpph^^hppgggggfgggg..
    .gpggggrrgppphhpppggrrrggpgg..
    ..gg0gggrggpppppppggrggg1ggf..
    .fgggpggrrgppfhpppgrrggggggg..
    .hpggggpgrggh^^hpggrggpgghpg..
    ..hpgfgggr.~hm^mh~.rggggfpg...
    ...ppggg...~~.^..~...gggpp....
    ....pgg.....~~~~~~....ggp.....
    ..............................
seats:
  - units: [{unit: Settlers, count: 2}, {unit: Militia}]
  - cities:
      - {size: 3, buildings: [Barracks]}
      - {at: [20, 7], size: 2}
      - {at: [21, 3], size: 1}
    units:
      - {unit: Phalanx, fortified: true}
      - {unit: Phalanx, at: [20, 7], fortified: true}
      - {unit: Militia, at: [21, 3], fortified: true}
    advances: [Bronze Working, Iron Working]
    teams:
      - {name: gate, units: [{unit: Phalanx, min: 1, max: 2}], reinforce: true}
      - {name: raiders, units: [{unit: Legion, min: 2, max: 3}], mission: assault}
      - {name: host, units: [{role: attack, min: 4, max: 6}], mission: assault, time_limit: 35}
      - {name: avengers, units: [{role: attack, min: 2, max: 4}], mission: assault, priority: 20}
    triggers:
      - {turn: 5, build: gate}
      - {turn: 6, guard: gate, at: [15, 5]}
      - {turn: 25, build: raiders}
      - {turn: 40, relationship: {seat: 1, towards: 0, regard: enemies}}
      - {turn: 40, attack: raiders, near: 0}
      - {turn: 60, every: 40, build: host}
      - {turn: 85, every: 10, attack: host, near: 0}
      - {when: city_lost, build: avengers}
      - {when: city_lost, attack: avengers, near: 0}
relationships:
  - {seat: 1, towards: 0, regard: neutral}
  - {seat: 0, towards: 1, regard: enemies}
diplomacy: false
opponent: campaign
seat: 0
max_turns: 150
