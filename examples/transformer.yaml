format: 1
description: A transformer over the map and the entities, on duel, by imitating marshal
env: Hegemon/Command-v1
game: duel
opponents: [classic]
observe: [map, entities]
network: {class: transformer:Transformer, width: 32, heads: 2, layers: 1}
steps: 120_000
imitation: {share: 1, cloning: 0.4, learning_rate: 0.01}
ppo: {num_envs: 64, n_steps: 64, batch_size: 128, n_epochs: 1, optimizer: muon, vf_coef: 0}
checkpoints: 1
validation_maps: 4
