"""The report and the replay viewer. Internal."""
