"""The rule tables as records, and the rows that a rule singles out."""
