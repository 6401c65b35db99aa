"""Playing the training games."""
