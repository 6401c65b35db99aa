"""Whole games that are made up from one seat's view and a seed."""
