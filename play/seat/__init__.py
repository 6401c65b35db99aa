"""A seat in command of its whole turn: what it is shown, and the orders that it can give. Internal."""
