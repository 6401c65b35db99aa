format: 1
description: Empire on duel, by imitating a simple heuristic and then PPO against classic
env: Hegemon/Empire-v0
game: duel
opponents: [classic]
steps: 1_000_000
reward: outcome
growth_bonus: 5
imitation: {share: 0.15, cloning: 0.3, expert: "hegemon.agents.tutor:EmpireTutor", learning_rate: 0.003}
ppo: {num_envs: 128, n_steps: 128, batch_size: 512, n_epochs: 1, learning_rate: 0.0003, gamma: 0.985, gae_lambda: 0.85, ent_coef: 0.0003}
checkpoints: 4
validation_maps: 100
