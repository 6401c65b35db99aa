"""Networks, training and checkpoints. Internal."""
