"""Reads army text as players type it. `reader.py` is the way in."""
