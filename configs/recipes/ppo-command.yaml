format: 1
description: Command on every preset, by imitating styles that beat marshal and then by PPO in a league
env: Hegemon/Command-v1
game: [ages, islands, alliance, world, duel, modern, settle, explore, siege, defend, crossing]
shares: [50, 16, 12, 20, 12, 6, 2, 2, 3, 2, 3]
opponents:
  - [marshal, marshal-war, marshal-growth, marshal-space, classic]
  - [marshal, marshal, skirmish-naval]
  - [marshal]
  - [marshal, marshal, classic]
  - [marshal, marshal, skirmish-rush, classic]
  - [marshal, classic]
  - []
  - []
  - []
  - []
  - []
imitation:
  # One for each game. The first four are styles that beat marshal there, and were found by playing against it.
  expert:
    - &ages  # it makes war from the start
      base: marshal-war
      constants:
        {muster: 1, war_from: 30, settlers_rank: 871, settlers_hunger: 17, settlers_at_once: 11, empire: 53,
         site_haste: 7, workers: 6, money_worth: 24, comfort_worth: 39, persistence: 61, pyramids_worth: 104,
         wonder_patience: 70, caravans_rank: 319, study_commerce: 453, study_honesty: 18, study_science: 36,
         study_growth: 11, study_industry: 374, study_railroad: 238, study_attack: 415, freedom: 11, unrest_dread: 32,
         taxes: 8, entertainer_dread: 68, shield_price: 27, tribute: 11, parts_feared: 9, guards_from: 74,
         guards_rank: 672, capital_garrison: 10, walls_rank: 486, last_guard: 11, army: 10, army_rank: 718, speed: 14,
         barracks_worth: 8, least_punch: 5}
    - &islands  # it leaves its coast open, and becomes a Republic
      base: marshal
      constants:
        {coast_guards_from: 400, coast_alarm_from: 400, free_troops: 0, commerce: 30, study_commerce: 900, workers: 12}
    - &alliance  # a larger rush, with no guard at first
      base: marshal-war
      constants:
        {rush_attackers: 6, war_from: 41, muster: 4, settlers_rank: 630, settlers_hunger: 21, empire: 48, site_haste: 4,
         workers: 4, workers_rank: 713, unrest_dread: 17, war_weariness: 30, taxes: 8, answer: 6, last_guard: 4,
         siege_weapons: 10, speed: 14, barracks_worth: 8, rush_rank: 867, rush_guard_from: 20, rush_guard_rank: 815,
         rush_riders: 81, rush_phalanx: 34, scout_rank: 104}
    - base: marshal  # early wars, and then wonders in a Republic
      constants:
        {wonder_point_worth: 20, wonder_patience: 100, wonders_at_once: 8, caravans_rank: 600, study_wonders: 150,
         crowd_war_from: 30, crowd_muster: 3, free_troops: 0, commerce: 30, crowd_war_until: 235}
    - marshal
    - marshal
    - marshal
    - marshal
    - marshal
    - marshal
    - marshal
network: {width: 192}
critic: state
reward: outcome
lead_bonus: 2
ppo: {optimizer: muon, n_epochs: 1, gamma: 0.99, gae_lambda: 0.9}
checkpoints: 1
validation_maps: 55
stages:
  - name: clone
    steps: 4_000_000
    imitation: {share: 1, cloning: 0.2, learning_rate: 0.008}
    ppo: {num_envs: 128, n_steps: 256, batch_size: 512, focus: 0.75, vf_coef: 0.1}
  - name: league
    steps: 5_500_000
    shares: [40, 8, 12, 10, 18, 2, 1, 1, 2, 1, 1]
    league: true
    imitation: {anchor: [0.02, 0.04, 0.02, 0.04, 0.002, 0.05, 0.1, 0.1, 0.02, 0.02, 0.1]}
    ppo: {num_envs: 96, n_steps: 384, batch_size: 1024, focus: 0.3, learning_rate: 0.002, gamma: 0.993, ent_coef: 0.0, barrier: 0.0007, vf_coef: 1}
    checkpoints: 1
  # The lead gives PPO too little signal in the longest games, and its play there decays. So their experts count for more.
  - name: finish
    steps: 2_500_000
    shares: [28, 10, 8, 22, 16, 6, 1, 1, 2, 1, 1]
    league: true
    imitation:
      anchor: [0.02, 0.1, 0.02, 0.5, 0.002, 0.3, 0.1, 0.2, 0.02, 0.02, 0.2]
      expert:
        - *ages
        - *islands
        - *alliance
        - base: marshal  # as before, but it stays in Despotism
          constants:
            {wonder_point_worth: 20, wonder_patience: 100, wonders_at_once: 8, caravans_rank: 600, study_wonders: 150,
             crowd_war_from: 30, crowd_muster: 3, crowd_war_until: 250}
        - marshal
        - marshal
        - marshal
        - marshal
        - marshal
        - marshal
        - marshal
    ppo: {num_envs: 96, n_steps: 384, batch_size: 1024, focus: 0.4, learning_rate: 0.002, gamma: 0.993, ent_coef: 0.0, vf_coef: 1}
    checkpoints: 1
  # A mixture has too few duels to learn from, so a copy practises little but the opening, and forgets the rest.
  - name: duellist
    steps: 5_000_000
    game: [duel, duel, duel]
    shares: [14, 3, 3]
    cut_after: [90, 300, null]
    opponents: [marshal]
    imitation: {anchor: 0}
    ppo: {num_envs: 256, n_steps: 128, batch_size: 2048, focus: 0.5, learning_rate: 0.004, gamma: 0.997, gae_lambda: 0.93, ent_coef: 0.005, barrier: 0.003, vf_coef: 1}
  # Likewise on world, where a win comes too seldom to learn from, and points come every turn.
  - name: builder
    start_from: finish
    steps: 4_000_000
    game: [world, world, world]
    shares: [1, 2, 2]
    cut_after: [1200, 3000, null]
    opponents: [marshal]
    lead_bonus: 0
    points_bonus: 0.03
    growth_bonus: 6
    imitation:
      share: 0.35
      cloning: 0
      learning_rate: 0.005
      anchor: 0.05
      expert:  # it keeps few guards, makes a short war, and races for wonders
        base: marshal
        constants:
          {caravans_rank: 700, study_wonders: 300, crowd_guards_rank: 600, garrison: 0, wild_garrison: 0,
           front_garrison: 0, free_troops: 400, shield_price: 60, settlers_rank: 900, settlers_hunger: 0,
           wonders_at_once: 2, crowd_army: 3, persistence: 35, crowd_army_rank: 950, speed: 25, wonder_effect: 160,
           study_commerce: 0, study_honesty: 0, study_freedom: 0, crowd_war_until: 120, taxes: 10, works_urge: 50,
           crowd_war_from: 35, crowd_muster: 2, site_room: 16, site_haste: 11, study_railroad: 600, science_worth: 10,
           money_worth: 12, guards_from: 120, study_defence: 100, empire: 45, study_comfort: 60, study_growth: 30}
    ppo: {num_envs: 48, n_steps: 512, batch_size: 512, focus: 0.5, learning_rate: 0.002, ent_coef: 0.0, barrier: 0.0003}
  # Nearer starts stand in for a faster rush than marshal's.
  - name: veteran
    start_from: duellist
    steps: 3_500_000
    game: [duel, {base: duel, map: {spacing: 9}}, duel, duel]
    shares: [5, 9, 3, 3]
    cut_after: [90, 90, 300, null]
    opponents: [marshal]
    imitation: {anchor: 0}
    ppo: {num_envs: 256, n_steps: 128, batch_size: 2048, focus: 0.5, learning_rate: 0.004, gamma: 0.997, gae_lambda: 0.93, ent_coef: 0.003, barrier: 0.002, vf_coef: 1}
  # One network learns each game from the stage that plays it best.
  - name: merge
    start_from: builder
    steps: 3_400_000
    game: [ages, islands, alliance, world, duel, duel, {base: duel, map: {spacing: 9}}, modern, settle, explore, siege, defend, crossing]
    shares: [26, 10, 9, 20, 8, 6, 6, 4, 1.5, 1.5, 3, 2, 3]
    cut_after: [null, null, null, null, null, 90, 90, null, null, null, null, null, null]
    opponents:
      - [marshal, marshal-war, marshal-growth, marshal-space, classic]
      - [marshal, marshal, skirmish-naval]
      - [marshal]
      - [marshal, marshal, classic]
      - [marshal, marshal, skirmish-rush, classic]
      - [marshal]
      - [marshal]
      - [marshal, classic]
      - []
      - []
      - []
      - []
      - []
    imitation:
      share: 1
      cloning: 0.1
      learning_rate: 0.003
      expert: [finish, finish, finish, builder, veteran, veteran, veteran, marshal, finish, finish, finish, finish, finish]
    ppo: {num_envs: 192, n_steps: 128, batch_size: 1024, focus: 0.75, vf_coef: 0.1}
