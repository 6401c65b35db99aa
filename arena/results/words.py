"""Wording that the terminal and the pages share.

A *score* is a share of games won, and *points* are the game's own. The keys of a row are older than that: there
`points` is the share of one game, and `score` the game's points.
"""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
