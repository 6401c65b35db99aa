format: 1
description: Strategy on duel, islands and world together, by PPO from scratch
env: Hegemon/Strategy-v0
game: duel
opponents: [classic, skirmish-rush]
reward: outcome
growth_bonus: 2
ppo: {num_envs: 64, n_steps: 128, batch_size: 1024, n_epochs: 1, optimizer: muon, learning_rate: 0.005, gamma: 0.998, gae_lambda: 0.96, ent_coef: 0.002}
critic: state
league: true
checkpoints: 1
validation_maps: 100
stages:
  - {steps: 2_000_000}
  - steps: 1_500_000
    game: [duel, ages, islands, world]
    shares: [6, 1, 2, 1]
    opponents: [[classic, skirmish-rush, skirmish], [classic, skirmish], [classic, skirmish-naval], [classic]]
    ppo: {learning_rate: 0.003}
