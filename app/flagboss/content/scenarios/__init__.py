"""Scenarios as data. They know nothing of the game that they are fought in."""
