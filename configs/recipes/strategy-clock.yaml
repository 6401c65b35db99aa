format: 1
description: "The control for strategy-duel: a policy that sees only the turn"
env: Hegemon/Strategy-v0
game: duel
opponents: [classic]
steps: 1_000_000
network: {sees: turn}
ppo: {num_envs: 64, n_steps: 128, batch_size: 1024, n_epochs: 1, optimizer: muon, learning_rate: 0.006, gamma: 0.998, gae_lambda: 0.97, ent_coef: 0.003}
checkpoints: 5
validation_maps: 50
