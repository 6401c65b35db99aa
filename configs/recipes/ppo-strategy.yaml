format: 1
description: Strategy on duel and on the long games, by imitation and then by PPO
env: Hegemon/Strategy-v0
game: [duel, ages, islands, world]
shares: [27, 2, 2, 1]
opponents: [[classic, classic, skirmish-rush], [classic, skirmish], [classic, skirmish-naval], [classic]]
reward: outcome
growth_bonus: 2
critic: state
ppo: {num_envs: 128, n_steps: 128, batch_size: 2048, n_epochs: 1, optimizer: muon, learning_rate: 0.0035, gamma: 0.998, gae_lambda: 0.94, ent_coef: 0.0}
checkpoints: 1
validation_maps: 48
stages:
  - steps: 160_000
    shares: [4, 1, 1, 1]
    imitation: {share: 1, cloning: 1, learning_rate: 0.008, expert: [&tutor "hegemon.agents.tutor:StrategyTutor", *tutor, classic, classic]}
    ppo: {num_envs: 32, batch_size: 256}
  # It learns the long games well, but on duel it trades safety against a rush for growth.
  - name: grown
    steps: 4_500_000
    ppo: {barrier: 0.001}
  # So it goes back to the timetable there, and then plays for the win alone.
  - steps: 300_000
    shares: [5, 1, 1, 1]
    opponents: &even [[classic, skirmish-rush], [classic, skirmish], [classic, skirmish-naval], [classic]]
    growth_bonus: 0
    imitation: {share: 1, cloning: 0, learning_rate: 0.004, expert: &experts [*tutor, grown, grown, grown]}
    ppo: {num_envs: 64, batch_size: 512}
  - steps: 2_500_000
    opponents: *even
    growth_bonus: 0
    imitation: {expert: *experts, anchor: [0.015, 0.2, 0.2, 0.2]}
    ppo: {num_envs: 256, batch_size: 4096, learning_rate: 0.003, gamma: 1, gae_lambda: 0.97, barrier: 0.001}
