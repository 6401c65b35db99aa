format: 1
description: Strategy on duel against a league, and then on the long games too, by PPO from scratch
env: Hegemon/Strategy-v0
game: duel
opponents: [classic, skirmish-rush]
reward: outcome
growth_bonus: 2
ppo: {num_envs: 64, n_steps: 128, batch_size: 1024, n_epochs: 1, optimizer: muon, learning_rate: 0.005, gamma: 0.998, gae_lambda: 0.96, ent_coef: 0.002}
critic: state
league: true
checkpoints: 1
validation_maps: 60
stages:
  - {steps: 1_500_000}
  - steps: 2_200_000
    game: [duel, ages, islands, world]
    shares: [13, 1, 1, 1]
    opponents: [[classic, classic, skirmish-rush], [classic, skirmish], [classic, skirmish-naval], [classic]]
    ppo: {learning_rate: 0.006, ent_coef: 0.0005}
