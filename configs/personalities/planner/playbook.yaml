# The plans that `planner` chooses among. Each is a style of `marshal`, with `marshal` itself as the usual `base`.
#   attacks:           it makes war on a neighbour, and is tried once for each of the nearest two
#   goal:              an advance that it researches towards
#   needs:             room, neighbour, solitude, spaceship or race, without which it is not tried
#   earliest, latest:  in per cent of the game's turns, likewise
# None lowers the guard of the coast: a rival overseas sleeps in rollouts, so they could not show what that costs.
horizon: 30
holdings_to_a_turn: 3
plans:
  - name: as marshal

  - {name: attack, base: marshal-war, attacks: true, constants: {muster: 3}}
  - {name: raid, attacks: true, constants: {muster: 2, army: 6, army_rank: 750, storm_odds: 40}}

  - name: rush the ship
    base: marshal-space
    needs: [spaceship]
    earliest: 45
    constants: {study_space: 1500, space_rank: 950, part_patience: 40, taxes: 4, parts_feared: 20}

  - name: settle
    needs: [room]
    latest: 40
    constants:
      {settlers_rank: 900, rush_settlers_rank: 900, settlers_hunger: 0, settlers_at_once: 12, least_site: 10, site_haste: 11, site_room: 0}
  - {name: fewer workers, needs: [solitude], earliest: 25, constants: {workers: 4, workers_rank: 300}}
  - name: wonders
    needs: [solitude]
    earliest: 40
    constants: {wonder_point_worth: 20, wonder_patience: 100, wonders_at_once: 8, caravans_rank: 600, study_wonders: 150}
  - {name: science, needs: [solitude], earliest: 25, constants: {science_worth: 20, taxes: 4, study_science: 250}}

  - {name: republic, goal: The Republic, needs: [solitude], earliest: 10, constants: {commerce: 40, free_troops: 0}}
  - {name: democracy, goal: Democracy, needs: [solitude], earliest: 10}
