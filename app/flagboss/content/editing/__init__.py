"""Changing a player's own cards, and keeping them in sets."""
