"""Holding an imagined game against the view that it was made from."""

import numpy as np

SEEN_PLANES = (
    "seen",
    "in_sight",
    "terrain",
    "road",
    "irrigation",
    "mine",
    "hut",
    "resource",
    "shore",
    "city",
    "holder",
)


def agrees(imagined, real):
    ours, theirs = real.view.to_dict(), imagined.view.to_dict()
    for key in ours.keys() - {"map", "regions", "strength"}:
        assert theirs[key] == ours[key], key
    for plane in SEEN_PLANES:
        assert np.array_equal(imagined.view.map[plane], real.view.map[plane]), plane
