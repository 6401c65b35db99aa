"""What the games of tests are made from."""

ALL_ADVANCES = {"base": "world", "seats": [{"advances": "all"}] * 7}

# Three neighbours who can all build ships at once, talk every other turn, and each know what the others do not.
SPACE_AGE = ["Space Flight", "Plastics", "Robotics", "Construction"]
TOWN = {"size": 6, "distance": [2, 4], "garrison": ["Riflemen"], "improved": True}
SPACE_RACE = {
    "map": {"width": 16, "height": 12, "layout": "pangaea", "land": 55, "spacing": 6},
    "seats": [
        {
            "advances": [*SPACE_AGE, *others],
            "gold": 400,
            "cities": [TOWN | {"distance": [0, 0], "buildings": wonders}, TOWN, TOWN],
            "units": [{"unit": "Cavalry", "near": (seat + 1) % 3, "distance": [1, 2]}],
        }
        for seat, (others, wonders) in enumerate(
            [(["Gunpowder", "Chivalry"], ["Apollo Program"]), (["Metallurgy", "Flight"], []), (["Steel", "Trade"], [])]
        )
    ],
    "spaceship": True,
    "deals": True,
    "pace": {"production": 5},
    "rules": {"constants": {"talks_every": 2, "settling_in": 0, "longest_flight": 200, "shortest_flight": 100}},
    "max_turns": 40,
}
