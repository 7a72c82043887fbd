"""Saving, locking, unzipping and decoding files. Nothing here knows the game."""
