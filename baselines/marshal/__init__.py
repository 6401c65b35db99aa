"""`marshal`: a heuristic that sees only its view, and picks from the lists that every seat in command is offered."""
