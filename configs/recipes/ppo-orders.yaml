format: 1
description: Orders on duel, by imitating a simple heuristic and then PPO against classic
env: Hegemon/Orders-v0
game: duel
opponents: [classic]
steps: 2_000_000
reward: outcome
growth_bonus: 2
imitation: {share: 0.3, cloning: 0.3, expert: "hegemon.agents.tutor:OrdersTutor", learning_rate: 0.003}
ppo: {num_envs: 64, n_steps: 256, batch_size: 512, n_epochs: 1, learning_rate: 0.0002, gamma: 0.997, gae_lambda: 0.96, ent_coef: 0, vf_coef: 1}
checkpoints: 3
validation_maps: 400
