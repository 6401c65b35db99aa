checkpoints: 1
critic: state
env: Hegemon/Strategy-v0
max_turns: 3
network:
  width: 16
ppo:
  batch_size: 32
  n_steps: 16
  num_envs: 4
stages:
- imitation:
    share: 1
  name: main
  steps: 128
- name: exploiter
  opponents:
  - main
  steps: 64
- game:
  - islands
  - duel
  opponents:
  - - idle
  - - classic
    - exploiter
  ppo:
    Learning rate: 0.01
  shares:
  - 1
  - 1
  start_from: main
  steps: 128
steps: null
validation_maps: 2
