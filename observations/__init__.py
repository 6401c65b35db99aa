"""What a policy sees and may do: columns and encoders. configs/interfaces.py says which an id has."""
