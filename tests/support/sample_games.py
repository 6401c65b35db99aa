"""What the games of tests are made from."""

ALL_ADVANCES = {"base": "world", "seats": [{"advances": "all"}] * 7}
