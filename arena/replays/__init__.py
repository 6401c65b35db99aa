"""Recording a game, and the file that holds it."""
