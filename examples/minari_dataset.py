"""Record the expert's games as Minari datasets, infos included, and play each again from what was stored.

    python examples/minari_dataset.py

Minari writes to ~/.minari, or to the folder named by MINARI_DATASETS_PATH.
"""

import gymnasium as gym
import minari
import numpy as np

import hegemon  # noqa: F401  (registers the ids)

GAMES = 3


def record(env_id: str, dataset_id: str) -> None:
    env = gym.make(env_id, max_turns=30, mask_in_observation=True, info="numeric")
    recorder = minari.DataCollector(env, record_infos=True)
    for seed in range(GAMES):
        (_, info), over = recorder.reset(seed=seed), False
        while not over:
            _, _, over, _, info = recorder.step(info["expert_action"])
    recorder.create_dataset(dataset_id, eval_env=env, algorithm_name="classic", description="The classic player")


def replay(dataset: minari.MinariDataset) -> None:
    env = dataset.recover_environment()
    for episode in dataset:
        env.reset(options={key: int(episode.infos[key][0]) for key in ("game_seed", "seat")})
        for action in episode.actions:
            observation, *_, info = env.step(action)
        assert info["checksum"] == episode.infos["checksum"][-1] != 0
        assert all(np.array_equal(observation[key], stored[-1]) for key, stored in episode.observations.items())


if __name__ == "__main__":
    for name, version in (("Strategy", 0), ("Orders", 0), ("Empire", 1)):
        dataset_id = f"hegemon/{name.lower()}/classic-v{version}"
        record(f"Hegemon/{name}-v{version}", dataset_id)
        dataset = minari.load_dataset(dataset_id)
        replay(dataset)
        print(f"{dataset_id}: {dataset.total_episodes} games, {dataset.total_steps} steps")
