"""A batch spread over processes. Observations come back through shared memory, and the rest through pipes."""

import itertools
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from ...observations.policy_seat import EXPERT
from ...play.drivers import Sight
from .batch import Batch, Frame
from .infos import DEAL_KEYS
from .processes import Pool, SharedBytes
from .settings import Opponents, Settings


class SharedFrame:
    """A `Frame`'s arrays over one block of shared memory."""

    def __init__(self, settings: Settings, size: int) -> None:
        layout = settings.layout
        self.row = np.dtype(
            [
                ("observations", np.uint8, layout.size),
                ("masks", np.int8, layout.mask_size),
                ("numbers", np.int64, EXPERT + len(layout.choices)),
                ("deals", np.int64, len(DEAL_KEYS)),
                ("rewards", np.float64),
                ("seat_rewards", np.float64, (settings.most_seats,)),
            ],
            align=True,
        )
        self.memory = SharedBytes(size * self.row.itemsize)

    def rows(self) -> NDArray[np.void]:
        return np.frombuffer(self.memory.buffer, self.row)


class Share:
    """A worker's part of the batch. Its frames go into shared memory, and only their endings through the pipe."""

    def __init__(self, settings: Settings, autoreset: AutoresetMode, shared: SharedFrame, slots: slice) -> None:
        self.rows = shared.rows()[slots]
        self.batch = Batch(settings, len(self.rows), autoreset)

    def call(self, method: str, *arguments: Any) -> Any:
        reply, rows = getattr(self.batch, method)(*arguments), self.rows
        if not isinstance(reply, Frame):
            return reply
        rows["observations"], rows["masks"] = reply.sight.observations, reply.sight.masks
        rows["numbers"], rows["deals"], rows["rewards"] = reply.sight.numbers, reply.deals, reply.rewards
        if reply.seat_rewards is not None:
            rows["seat_rewards"] = reply.seat_rewards
        return reply.endings


class Workers:
    """Stands in for a `Batch`, and gives the same games whatever the number of processes."""

    def __init__(self, settings: Settings, size: int, autoreset: AutoresetMode, workers: int) -> None:
        self.is_self_play = settings.is_self_play
        self.shared = SharedFrame(settings, size)
        edges = [size * worker // workers for worker in range(workers + 1)]
        self.shares = [slice(first, last) for first, last in itertools.pairwise(edges)]
        self.pool = Pool([partial(Share, settings, autoreset, self.shared, share) for share in self.shares])

    def _call(self, method: str, arguments: Sequence[tuple[Any, ...]]) -> list[Any]:
        return self.pool.ask_each("call", [(method, *given) for given in arguments])

    def _frame(self, replies: list[Any]) -> Frame:
        rows = self.shared.rows()
        endings = {
            share.start + slot: ending
            for share, reply in zip(self.shares, replies, strict=True)
            for slot, ending in reply.items()
        }
        sight = Sight(rows["observations"], rows["masks"].copy(), rows["numbers"])
        seat_rewards = rows["seat_rewards"] if self.is_self_play else None
        return Frame(sight, rows["deals"], rows["rewards"].copy(), endings, seat_rewards)

    def reset(
        self, seeds: Sequence[int | None], options: Sequence[Mapping[str, Any] | None], chosen: Sequence[bool]
    ) -> Frame:
        return self._frame(
            self._call("reset", [(seeds[share], options[share], chosen[share]) for share in self.shares])
        )

    def step(self, actions: NDArray[np.int64]) -> Frame:
        return self._frame(self._call("step", [(actions[share],) for share in self.shares]))

    def set_opponent(self, opponent: Opponents) -> None:
        self.pool.ask("call", "set_opponent", opponent)

    def set_difficulty(self, difficulty: int) -> None:
        self.pool.ask("call", "set_difficulty", difficulty)

    def states(self) -> list[bytes]:
        return list(itertools.chain(*self.pool.ask("call", "states")))

    def render(self, mode: str) -> list[Any]:
        return list(itertools.chain(*self.pool.ask("call", "render", mode)))

    def close(self) -> None:
        self.pool.close()

    def __getstate__(self) -> None:
        raise TypeError("an environment with worker processes cannot be copied or pickled: use workers=1")
