"""The staff of a seat in command: it carries out missions and draws up choices, from the view alone."""
