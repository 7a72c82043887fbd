"""Clan Wars: tribes, their fights, and what they earn."""
