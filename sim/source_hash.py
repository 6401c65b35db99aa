"""The build fills this in, so the compiled engine knows which sources it was made from."""

SOURCES = ""
