format: 1
description: Command on ages against classic, by PPO from scratch
env: Hegemon/Command-v1
game: ages
opponents: [classic]
steps: 6_000_000
reward: outcome
# With growth and the lead alone it hoards gold and idle units, builds no wonders, and loses on points.
points_bonus: 0.04
growth_bonus: 6
lead_bonus: 2
step_cost: 0.001
critic: state
network: {width: 64}
ppo: {num_envs: 48, n_steps: 256, batch_size: 1024, n_epochs: 1, focus: 0.5, optimizer: muon, learning_rate: 0.012, gamma: 0.99, gae_lambda: 0.9, ent_coef: 0.001, barrier: 0.0007}
checkpoints: 3
validation_maps: 24
