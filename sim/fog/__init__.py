"""What a seat knows, and what can be worked out from that alone."""
