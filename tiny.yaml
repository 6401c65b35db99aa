checkpoints: 2
env: Hegemon/Command-v1
game:
- ages
- ages
imitation:
  expert:
  - marshal
  - base: marshal
    forgo:
    - government
    - works
  share: 1
max_turns: 60
network:
  width: 16
opponents:
- idle
ppo:
  batch_size: 32
  n_steps: 16
  num_envs: 4
shares:
- 1
- 1
steps: 256
validation_maps: 2
