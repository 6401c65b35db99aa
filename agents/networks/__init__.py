"""The networks, and the distribution over actions that their logits stand for."""
