"""Bringing a result of release 0.1.0 up to date. It stored neither its game's settings nor what an equal scores."""

from typing import Any

SIDES_OF_WORLD = 7
OLD_DRAWS = (
    "When this was measured a draw counted ½ however many sides shared it, so the scores may be too high "
    "and the verdict wrong."
)


def migrated(result: dict[str, Any]) -> dict[str, Any]:
    if "even" in result:
        return result
    records = [] if "ratings" in result else [result["a"], result["b"]] if "a" in result else [result]
    from_both_sides = all(
        record["games"] == 2 * result["maps"] * len(record.get("runs", [record])) for record in records
    )
    even = 1 / 2 if from_both_sides else 1 / SIDES_OF_WORLD if result["game"] == "world" else None
    shared_draws = any("mean_rank" in record and record["draws"] for record in records)
    return result | {"even": even, "notes": [OLD_DRAWS] * shared_draws + result["notes"]}
