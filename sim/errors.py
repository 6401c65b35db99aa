"""The errors that a user's input can cause."""


class InputError(ValueError):
    """A name, option or file is wrong. The message says which, and why."""


class MapError(InputError):
    """The map cannot hold the game that was asked for."""
