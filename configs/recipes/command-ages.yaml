format: 1
description: Command on ages against classic, by PPO from scratch
env: Hegemon/Command-v1
game: ages
opponents: [classic]
reward: outcome
lead_bonus: 4
growth_bonus: 10
critic: state
network: {width: 64}
ppo: {num_envs: 48, n_steps: 256, batch_size: 1024, n_epochs: 1, focus: 0.33, optimizer: muon, learning_rate: 0.012, gamma: 0.985, gae_lambda: 0.9, ent_coef: 0.001, barrier: 0.0007}
checkpoints: 4
validation_maps: 16
stages:
  - {name: grow, steps: 6_000_000}
  # By now it hoards gold and idle units, which the bonuses pay for and the game does not.
  - name: win
    steps: 2_500_000
    lead_bonus: 0.5
    growth_bonus: 0
    ppo: {n_steps: 512, learning_rate: 0.008, gamma: 0.999, gae_lambda: 0.93, ent_coef: 0.002, barrier: 0.002}
    checkpoints: 1
  - steps: 3_000_000
    lead_bonus: 0.5
    growth_bonus: 0
    ppo: {n_steps: 512, learning_rate: 0.006, gamma: 0.999, gae_lambda: 0.93, ent_coef: 0.001, barrier: 0.001}
    checkpoints: 1
