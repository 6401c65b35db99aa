"""The manual's tables of the leaderboard, from its stored results."""

import itertools

from hegemon.arena.gauntlet.matches import BOUTS
from hegemon.arena.gauntlet.rating import stored_rivals
from hegemon.arena.gauntlet.standings import leaderboard
from hegemon.play.players import script_names, shipped_names

RUNG = 0.65
LEADERS = 5


def as_table(head, rows):
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in (head, ["---"] * len(head), *rows))


def figures(entry):
    rating = "**{:+.0f}** [{:+.0f}, {:+.0f}]".format(entry["rating"], *entry["rating_interval"])
    score = "{:.2f} [{:.2f}, {:.2f}]".format(entry["score"], *entry["interval"])
    return [f"`{entry['player']}`", entry["conditions"][0]["sees"], entry["maps"], rating, score]


def leaders(most=LEADERS):
    return as_table(["Player", "Sees", "Maps", "Rating", "Score"], map(figures, list(leaderboard().values())[:most]))


def whole_leaderboard():
    entries = leaderboard()
    lacking = [f"`{name}`" for name in (*script_names(), *shipped_names()) if name not in entries]
    return leaders(None) + (f"\nNot measured: {', '.join(lacking)}.\n" if lacking else "")


def matches():
    rows = [
        [number, f"`{bout.game}`", bout.opposition.replace(bout.rival, f"`{bout.rival}`"), f"{rating:+.0f}"]
        for number, (bout, rating) in enumerate(zip(BOUTS, stored_rivals(), strict=True), 1)
    ]
    return as_table(["Match", "Game", "Rival", "The rival's rating there"], rows)


def scores():
    rows = [[f"`{name}`", *(f"{m['score']:.2f}" for m in entry["matches"])] for name, entry in leaderboard().items()]
    return as_table(["Player", *range(1, len(BOUTS) + 1)], rows)


def meetings_on_ages(entries):
    """Each pair's score, interval and maps, from both sides. Of two measurements, that on more maps counts."""
    met = {}
    for name, entry in sorted(entries.items(), key=lambda item: item[1]["maps"]):
        for match in entry["matches"]:
            if match["game"] == "ages":
                low, high = match["interval"]
                met[name, match["rival"]] = match["score"], low, high, entry["maps"]
                met[match["rival"], name] = 1 - match["score"], 1 - high, 1 - low, entry["maps"]
    return met


def rungs(entries):
    """The longest chain in which each beats the next by `RUNG`, from the strongest on `ages` down.

    Of chains of one length, that whose narrowest win is the widest.
    """
    met = meetings_on_ages(entries)
    on_ages = {name: sum(m["score"] for m in e["matches"] if m["game"] == "ages") for name, e in entries.items()}

    def chains(chain):
        yield chain
        for name in entries:
            if on_ages[name] < on_ages[chain[-1]] and met.get((chain[-1], name), [0])[0] >= RUNG - 1e-9:
                yield from chains([*chain, name])

    return max(
        (chain for name in entries for chain in chains([name])),
        key=lambda chain: (len(chain), sorted(met[pair][0] for pair in itertools.pairwise(chain))),
    )


def ladder():
    entries = leaderboard()
    chain, met = rungs(entries), meetings_on_ages(entries)
    steps = [("{:.2f} [{:.2f}, {:.2f}]".format(*met[pair]), met[pair][3]) for pair in itertools.pairwise(chain)]
    rows = [[len(chain) - place, f"`{name}`", *[*steps, ("", "")][place]] for place, name in enumerate(chain)]
    return as_table(["Rung", "Player", "Its score against the rung below", "Maps"], rows)


TABLES = {"leaders": leaders, "leaderboard": whole_leaderboard, "matches": matches, "scores": scores, "ladder": ladder}
