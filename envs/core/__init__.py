"""What the Gymnasium, Stable-Baselines3 and PettingZoo forms share."""
