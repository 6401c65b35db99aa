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
  # PPO gets too little signal in the longest games, and its play there decays. So their experts now count for more.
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
