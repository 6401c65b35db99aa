"""`planner`: `marshal`, which tries its weightiest decisions in imagined games."""
