format: 1
description: Orders on duel, by imitating a simple heuristic and then PPO against classic
env: Hegemon/Orders-v0
game: duel
opponents: [classic]
steps: 12_000_000
reward: outcome
growth_bonus: 10
imitation: {share: 0.025, cloning: 0.3, expert: "hegemon.agents.tutor:OrdersTutor", learning_rate: 0.003}
ppo: {num_envs: 128, n_steps: 128, batch_size: 1024, n_epochs: 1, learning_rate: 0.0005, gamma: 0.98, gae_lambda: 0.8, ent_coef: 0.0005, vf_coef: 1}
checkpoints: 8
validation_maps: 200
